"""Arrays, which cross between NumPy and the engine with no copy wherever their layout allows."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._errors import check
from ._kinds import BAD_VALUE, Kind, Scope, blame, refuse
from ._library import ffi

T = TypeVar("T")


class Records(Sequence[T]):
    """Structs in one block of memory. Each becomes an object only when it is read, and `array` has them all."""

    def __init__(self, kind: Kind, array: NDArray[Any], scope: Scope) -> None:
        self._kind, self._array, self._scope = kind, array, Scope(scope.world)
        self._scope.handles = scope.handles

    @property
    def array(self) -> NDArray[Any]:
        """With the struct's fields by name, or a row for each if it holds only floats. A handle is its `bits`."""
        return self._array

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._array, dtype) if copy else np.asarray(self._array, dtype)

    def __len__(self) -> int:
        return len(self._array)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        items = ffi.from_buffer(self._kind.c_name + "[]", self._array)
        return self._kind.decode(items[range(len(self))[index]], self._scope)

    def __iter__(self) -> Iterator[T]:
        items = ffi.from_buffer(self._kind.c_name + "[]", self._array)
        return (self._kind.decode(each, self._scope) for each in items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def conform(kind: Kind, given: NDArray[Any]) -> NDArray[Any]:
    """The array as C lays it out, which is the same memory if it is so already."""
    wanted = kind.dtype
    if wanted.names:
        unknown = set(given.dtype.names or ["an array with no fields"]) - set(wanted.names)
        if unknown or given.ndim != 1:
            raise TypeError(f"expected a list of records with fields from {', '.join(wanted.names)}")
        made = np.zeros(len(given), wanted)  # so that no pointer and no reserved byte comes from the caller
        for name in given.dtype.names or ():
            made[name] = given[name]
        return made
    if wanted.shape and given.size and given.shape[1:] != wanted.shape:
        raise ValueError(f"expected an array of shape (n, {wanted.shape[0]}), got {given.shape}")
    if given.dtype.kind not in "biuf":
        raise TypeError(f"expected an array of numbers, got one of {given.dtype}")
    made = np.require(given, wanted.base, ["C", "A"])
    if made is not given and wanted.base.kind != "f" and not np.array_equal(made, given):
        raise ValueError(f"expected values that fit {wanted.base}")
    return made


def pack(kind: Kind, values: Any, scope: Scope, length: int | None = None) -> Any:
    if isinstance(values, Records) and scope.world is not None:
        values = values.array
    if isinstance(values, np.ndarray) and values.dtype != object:
        items = ffi.from_buffer(kind.c_name + "[]", conform(kind, values))
    else:
        items = ffi.new(kind.c_name + "[]", [scope.take(f"item {i}", kind.encode, v) for i, v in enumerate(values)])
    if length is not None and len(items) != length:
        raise ValueError(f"expected {length} items, got {len(items)}")
    return scope.keep(items)


def take(name: str, kind: Kind, values: Any, scope: Scope, length: int | None = None) -> Any:
    try:
        return pack(kind, values, scope, length)
    except BAD_VALUE as error:
        raise blame(name, error) from None


def common_length(*arrays: Any) -> int:
    lengths = [len(each) for each in arrays]
    if min(lengths) != max(lengths):
        raise ValueError(f"the arrays must be of one length, got {lengths}")
    return lengths[0]


def unpack(kind: Kind, items: Any, count: int, scope: Scope) -> Any:
    """A copy, since the engine's own arrays do not last."""
    if kind.is_record and not kind.holds_pointers:
        array = np.empty(count, kind.dtype)
        if count:
            ffi.memmove(ffi.from_buffer(array), items, array.nbytes)
        return Records(kind, array, scope)
    return [kind.decode(items[i], scope) for i in range(count)]


def writable(array: object, kind: Kind) -> Any:
    """The array's own memory, for the engine to fill."""
    if not isinstance(array, np.ndarray):
        raise blame("out", refuse(array, "a NumPy array"))
    if array.dtype != kind.dtype.base or not array.flags.carray:
        raise TypeError(f"out: expected a contiguous, writable array of {kind.dtype.base}")
    return ffi.from_buffer(kind.c_name + "[]", array)


def records_for(kind: Kind, count: int, out: Records[T] | None, scope: Scope) -> Records[T]:
    if out is None:
        return Records(kind, np.zeros(count, kind.dtype), scope)
    if not isinstance(out, Records):
        raise blame("out", refuse(out, "the Records that an earlier call gave"))
    if out.array.nbytes != count * kind.dtype.itemsize:
        raise ValueError(f"out: expected {count} records, got {len(out)}")
    out._scope.world = scope.world
    return out


def list_all(kind: Kind, call: Callable[[Any, int, Any], int], scope: Scope) -> Any:
    """Makes a call that fills a buffer, and makes it again if that was too short."""
    count, capacity = ffi.new("uint32_t *", 32), 0
    while count[0] > capacity:
        capacity = count[0]
        items = ffi.new(kind.c_name + "[]", capacity)
        check(call(items, capacity, count))
    return unpack(kind, items, count[0], scope)


def collector(kind: Kind, into: list[Any], scope: Scope) -> Any:
    """A visitor for C, which lists what it is shown."""
    return ffi.callback(f"void(void *, {kind.c_name} *)", lambda _, item: into.append(kind.decode(item[0], scope)))


def frozen(data: bytes | bytearray | memoryview) -> bytes:
    """Bytes that cannot change after the engine has checked them."""
    return data if isinstance(data, bytes) else bytes(memoryview(data))
