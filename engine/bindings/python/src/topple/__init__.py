"""Topple, a 2D rigid-body physics engine. Start from World."""

from . import _api
from ._api import *  # noqa: F403
from ._arrays import Records as Records
from ._errors import ClosedError as ClosedError
from ._errors import CorruptError as CorruptError
from ._errors import Error as Error
from ._errors import InvalidError as InvalidError
from ._errors import OutOfMemoryError as OutOfMemoryError
from ._errors import SinkError as SinkError
from ._errors import StaleError as StaleError
from ._errors import UnsupportedError as UnsupportedError
from ._geometry import box as box
from ._geometry import capsule as capsule
from ._geometry import chain as chain
from ._geometry import edges as edges
from ._geometry import hull as hull
from ._geometry import outline as outline
from ._geometry import polygon as polygon
from ._geometry import segment as segment
from ._geometry import tiles as tiles
from ._objects import bits_of as bits_of
from ._parts import Parts as Parts
from ._replay import Replay as Replay
from ._world import World as World

__version__ = _api.version()
