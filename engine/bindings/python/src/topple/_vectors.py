"""Vectors and rotations. They are tuples, and any pair of numbers may stand for one."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from ._kinds import Scope
from ._library import lib
from ._structs import TupleKind

Vec2Like: TypeAlias = Sequence[float] | NDArray[Any]
RotationLike: TypeAlias = Vec2Like | float


class Vec2(NamedTuple):
    """Its operators are a vector's, not a tuple's. They work in Python's double precision."""

    x: float
    y: float

    def __add__(self, other: Vec2Like) -> "Vec2":  # type: ignore[override]
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Vec2Like) -> "Vec2":
        return self + other

    def __sub__(self, other: Vec2Like) -> "Vec2":
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Vec2Like) -> "Vec2":
        return -self + other

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec2":
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vec2":
        return Vec2(-self.x, -self.y)

    def __abs__(self) -> float:
        return math.hypot(self.x, self.y)

    def dot(self, other: Vec2Like) -> float:
        return self.x * other[0] + self.y * other[1]

    def cross(self, other: Vec2Like) -> float:
        return self.x * other[1] - self.y * other[0]

    def normalized(self) -> "Vec2":
        """Zero stays zero."""
        return self / (abs(self) or 1)


class Rotation(NamedTuple):
    """An angle in radians may stand for one."""

    cos: float
    sin: float

    @property
    def angle(self) -> float:
        return float(lib.tp_rotation_angle(self))

    def rotate(self, vector: Vec2Like) -> Vec2:
        x, y = vector
        return Vec2(self.cos * x - self.sin * y, self.sin * x + self.cos * y)

    def unrotate(self, vector: Vec2Like) -> Vec2:
        return Rotation(self.cos, -self.sin).rotate(vector)


class Vec2Kind(TupleKind):
    def decode(self, data: Any, scope: Scope) -> Any:
        return Vec2(data.x, data.y)


class RotationKind(TupleKind):
    def encode(self, value: Any, scope: Scope) -> Any:
        return super().encode(value, scope) if hasattr(value, "__len__") else lib.tp_rotation_from_angle(value)
