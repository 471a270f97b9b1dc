"""The calls of a world that the headers' conventions do not settle."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._api import (
    _TP_PREFAB_DEF,
    _TP_PREFAB_PART,
    _TP_SETTINGS,
    Joint,
    Prefab,
    PrefabDef,
    PrefabDefDict,
    Settings,
    SettingsDict,
    WorldCalls,
    WorldDefDict,
)
from ._arrays import unpack
from ._errors import check
from ._kinds import Scope
from ._library import ffi, lib
from ._objects import insist, locked
from ._parts import Parts
from ._sink import Sink, Writable
from ._vectors import Vec2, Vec2Like

Rows: TypeAlias = NDArray[np.float32]
UNPICKLED = ("_lock", "_pointer", "_finalizer", "_sink")


class WorldOptions(WorldDefDict, SettingsDict, total=False):
    pass


class World(WorldCalls):
    """Bodies, and the joints between them. It takes the fields of WorldDef and of Settings as keywords.

    It pickles and copies as a save does, and so continues bit for bit.
    """

    _sink: Sink | None = None

    def __init__(self, **options: Unpack[WorldOptions]) -> None:
        given: dict[str, Any] = dict(options)
        changes = {name: given.pop(name) for name in _TP_SETTINGS.fields if name in given}
        base = given.pop("settings", {})
        settings = Settings(base, **changes) if isinstance(base, Settings) else Settings(**base, **changes)
        self._init(settings=settings, **given)

    @classmethod
    def from_save(cls, data: bytes | bytearray | memoryview, workers: int = 1) -> Self:
        world = cls.__new__(cls)
        world._init(workers=workers)
        world.load(data)
        return world

    def save(self) -> bytes:
        """Portable, checksummed bytes that every later release opens."""
        size = ffi.new("size_t *")
        with self._lock:
            check(lib.tp_world_save(self._open(), ffi.NULL, 0, size))
            data = ffi.new("char[]", size[0])
            check(lib.tp_world_save(self._open(), data, len(data), size))
        return bytes(ffi.buffer(data))

    def __reduce__(self) -> tuple[Any, ...]:
        own = {name: value for name, value in vars(self).items() if name not in UNPICKLED}
        return type(self).from_save, (self.save(), self.info.workers), own

    @property
    def gravity(self) -> Vec2:
        return self.settings.gravity

    @gravity.setter
    def gravity(self, value: Vec2Like) -> None:
        self.set_gravity(value)

    def add_prefab(self, prefab: Prefab, base: PrefabDef | None = None, /, **fields: Unpack[PrefabDefDict]) -> Parts:
        """Creates the prefab's bodies and then its joints, in their order and with their names."""
        insist("prefab", prefab, "Prefab")
        scope = Scope(self)
        definition = _TP_PREFAB_DEF.build(base, fields, scope)
        with locked(self, prefab):
            count = ffi.new("uint32_t *", prefab.part_count)
            parts = ffi.new("tp_prefab_part[]", count[0])
            check(lib.tp_world_add_prefab(self._open(), prefab._open(), definition, parts, len(parts), count))
            return Parts(unpack(_TP_PREFAB_PART, parts, len(parts), scope))

    def _body_rows(self, out: Rows | None, width: int) -> Rows:
        return np.empty((self.info.ordered_bodies, width), np.float32) if out is None else out

    def read_poses(self, out: Rows | None = None) -> Rows:
        """Rows of x, y, cos, sin for the bodies of set_order. The engine writes straight into `out`."""
        return self._read_poses(self._body_rows(out, 4))

    def read_blended_poses(self, blend: float, out: Rows | None = None) -> Rows:
        """The same, between the poses before (`blend` 0) and after (1) the last step."""
        return self._read_blended_poses(blend, self._body_rows(out, 4))

    def read_velocities(self, out: Rows | None = None) -> Rows:
        """Rows of vx, vy and spin."""
        return self._read_velocities(self._body_rows(out, 3))

    def read_moved(self) -> tuple[NDArray[np.uint32], Rows]:
        """The places in the order, and the poses, of the bodies that have moved since the step before the last."""
        with self._lock:
            most, count = self.info.ordered_bodies, ffi.new("uint32_t *")
            places, rows = np.empty(most, np.uint32), np.empty((most, 4), np.float32)
            buffers = ffi.from_buffer("uint32_t[]", places), ffi.from_buffer("float[]", rows)
            check(lib.tp_bulk_read_moved(self._open(), *buffers, most, count))
        return places[: count[0]], rows[: count[0]]

    def read_joints(self, joints: Iterable[Joint] | NDArray[np.uint64], out: Rows | None = None) -> Rows:
        """Rows of angle, spin, translation (or length), speed, force.x, force.y, torque and motor_force.

        A joint that has gone gives a row of NaN. To spare converting the handles each time, pass `bits_of(joints)`.
        """
        given: Any = joints if isinstance(joints, np.ndarray) else list(joints)
        return self._read_joints(given, np.empty((*np.shape(given), 8), np.float32) if out is None else out)

    def set_motors(self, joints: Iterable[Joint] | NDArray[np.uint64], rows: ArrayLike) -> None:
        """Rows of speed and max_force."""
        self._set_motors(joints, np.asarray(rows))

    def record(self, file: Writable) -> None:
        """Writes the world as it stands to a binary file, and from then on each step as it ends.

        If the file fails later on, the recording ends there, and stop_recording raises SinkError.
        """
        sink = Sink(self, file)
        with self._lock, sink.as_cause():
            check(lib.tp_world_record(self._open(), sink.pointer))
            self._sink = sink

    def write_recording(self, file: Writable) -> None:
        """Writes what record_last has kept, and goes on keeping."""
        sink = Sink(self, file)
        with self._lock, sink.as_cause():
            check(lib.tp_world_write_recording(self._open(), sink.pointer))

    def stop_recording(self) -> None:
        """Writes the calls since the last step, which closing the world does not."""
        with self._lock, self._sink.as_cause() if self._sink else nullcontext():
            self._stop_recording()
            self._sink = None
