"""What has an identity: objects that own the engine's memory, and handles of things in a world."""

import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ._errors import ClosedError
from ._kinds import Kind, Scope, blame, refuse
from ._library import ffi

if TYPE_CHECKING:
    from ._world import World


def _destroy(destroy: Callable[[Any], None], pointer: Any, needs: object) -> None:
    destroy(pointer)


class Resource:
    """Frees its memory when it is closed or collected. Calls from several threads take turns."""

    _name: str
    _lock: threading.RLock
    _pointer: Any = None
    _finalizer: Any

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        made = super().__new__(cls)
        made._lock = threading.RLock()
        return made

    def _adopt(self, pointer: Any, destroy: Callable[[Any], None], *needs: object) -> None:
        """The memory goes with the last reference to `_pointer`, so a call in progress or an object that `needs` it
        keeps it past a close."""
        self._pointer = ffi.cast(ffi.typeof(pointer), pointer)
        self._finalizer = weakref.finalize(self._pointer, _destroy, destroy, pointer, needs)
        self._finalizer.atexit = False  # type: ignore[misc, unused-ignore] # a daemon thread may still be stepping

    def _open(self) -> Any:
        pointer = self._pointer
        if pointer is None or not self._finalizer.alive:
            raise ClosedError(f"the {self._name.lower()} is closed")
        return pointer

    @property
    def closed(self) -> bool:
        return self._pointer is None

    def close(self) -> None:
        """Any later use raises ClosedError. Closing again does nothing."""
        with self._lock:
            self._pointer = None

    def __enter__(self) -> Self:
        self._open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {self._name} cannot be copied or pickled")


def insist(name: str, value: object, wanted: str) -> None:
    if not (isinstance(value, Resource) and value._name == wanted):
        raise blame(name, refuse(value, f"a {wanted}"))


@contextmanager
def locked(*resources: Resource) -> Iterator[None]:
    """Every thread takes the locks in one order, so that none waits for another for ever."""
    with ExitStack() as held:
        for each in sorted(resources, key=id):
            held.enter_context(each._lock)
        yield


class Handle:
    """Names something in a world. `bits` is the number that stands for it in a NumPy array."""

    __slots__ = ("bits", "world")

    def __init__(self, world: "World", bits: int) -> None:
        self.world = world
        self.bits = int(bits)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.world is self.world and other.bits == self.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.bits:#x}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.world, self.bits)


def bits_of(handles: Iterable[Handle] | NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Handles as an array, which any call takes in their place with no copy."""
    return handles if isinstance(handles, np.ndarray) else np.array([each.bits for each in handles], np.uint64)


class HandleKind(Kind):
    """None is the null handle."""

    dtype = np.dtype(np.uint64)

    def __init__(self, c_name: str, handle: type[Handle]) -> None:
        super().__init__(c_name)
        self.handle = handle

    def encode(self, value: Any, scope: Scope) -> tuple[int]:
        if value is None:
            return (0,)
        if not isinstance(value, self.handle):
            raise refuse(value, f"a {self.handle.__name__}")
        if scope.world is None:
            scope.handles[self.handle, value.bits] = value
        return (value.bits,)

    def decode(self, data: Any, scope: Scope) -> Any:
        bits = data.bits
        return self.handle(scope.world, bits) if bits and scope.world else scope.handles.get((self.handle, bits))
