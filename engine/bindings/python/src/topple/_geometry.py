"""Geometries, each with the options that apply to it. Lengths are in m, and a `radius` rounds a shape outward."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api as api
from ._api import CellKind, CellKindDict, GeometryDef
from ._vectors import Vec2Like

Points: TypeAlias = Sequence[Vec2Like] | NDArray[Any]
Kinds: TypeAlias = Iterable[CellKind | CellKindDict]


def box(width: float, height: float, radius: float = 0) -> GeometryDef:
    return GeometryDef(api._box(width, height), radius=radius)


def capsule(width: float, height: float, radius: float = 0) -> GeometryDef:
    """It fills that box, caps included."""
    return GeometryDef(api._capsule(width, height), radius=radius)


def segment(points: Points, radius: float = 0) -> GeometryDef:
    return GeometryDef(api._segment(points), radius=radius)


def polygon(points: Points, radius: float = 0) -> GeometryDef:
    """Convex, in either winding."""
    return GeometryDef(api._polygon(points), radius=radius)


def hull(points: Points, radius: float = 0) -> GeometryDef:
    """The convex hull of any points."""
    return GeometryDef(api._hull(points), radius=radius)


def outline(points: Points, holes: Iterable[Points] = ()) -> GeometryDef:
    """Any simple polygon, less the polygons in `holes`."""
    rings = [points, *holes]
    starts = accumulate(len(ring) for ring in rings[:-1])
    return GeometryDef(api._outline([point for ring in rings for point in ring]), holes=starts)


def chain(
    points: Points, *, loop: bool = False, one_sided: bool = False, kinds: Kinds = (), cells: Sequence[int] = ()
) -> GeometryDef:
    """Points that are joined in order. With `kinds`, `cells` has CELL_SOLID or CELL_KIND + i for each edge."""
    return GeometryDef(api._chain(points), loop=loop, one_sided=one_sided, kinds=kinds, cells=cells)


def edges(points: Points, *, kinds: Kinds = (), cells: Sequence[int] = ()) -> GeometryDef:
    """Two points for each segment. `kinds` and `cells` are as for a chain."""
    return GeometryDef(api._edges(points), kinds=kinds, cells=cells)


def tiles(cells: ArrayLike, cell_size: float = 1, *, kinds: Kinds = (), points: Points = ()) -> GeometryDef:
    """Rows of CELL_ values, from the top. The polygons of `kinds` are among `points`."""
    grid = np.asarray(cells)
    if grid.ndim != 2:
        raise ValueError(f"cells: expected rows of cells, got an array of shape {grid.shape}")
    rows, columns = grid.shape
    size = (cell_size, cell_size)
    return GeometryDef(kind="tiles", size=size, columns=columns, rows=rows, cells=grid, kinds=kinds, points=points)
