"""A kind converts the values of one C type, both ways. The generated code names one for each argument and field."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import IntEnum, IntFlag
from typing import Any, TypeVar

import numpy as np

from ._errors import Error
from ._library import ffi

T = TypeVar("T")
BAD_VALUE = (TypeError, ValueError, OverflowError)


class Scope:
    """One call's conversions. It keeps alive all that the arguments point to."""

    __slots__ = ("handles", "kept", "world")

    def __init__(self, world: Any) -> None:
        self.world = world  # whose handles come back; with none, they are those that went in
        self.handles: dict[tuple[type, int], Any] = {}
        self.kept: list[Any] = []

    def keep(self, memory: T) -> T:
        self.kept.append(memory)
        return memory

    def take(self, name: str, convert: Callable[[Any, "Scope"], Any], value: object) -> Any:
        try:
            return convert(value, self)
        except BAD_VALUE as error:
            raise blame(name, error) from None


def blame(name: str, error: Exception) -> Exception:
    """The same error, with the name of the argument or field that caused it."""
    if isinstance(error, Error):
        return error
    return next(kind for kind in BAD_VALUE if isinstance(error, kind))(f"{name}: {error}")


def refuse(value: object, wanted: str) -> TypeError:
    return TypeError(f"expected {wanted}, got {type(value).__name__}")


class Kind(ABC):
    dtype: np.dtype[Any]  # in NumPy, with C's size
    holds_pointers = False
    is_record = False

    def __init__(self, c_name: str) -> None:
        self.c_name = c_name

    @abstractmethod
    def encode(self, value: Any, scope: Scope) -> Any:
        """Gives what cffi takes for this type."""

    def decode(self, data: Any, scope: Scope) -> Any:
        """Gives a value that does not point into `data`."""
        return data

    def point_to(self, value: object, scope: Scope) -> Any:
        return ffi.NULL if value is None else scope.keep(ffi.new(self.c_name + " *", self.encode(value, scope)))


class Bool(Kind):
    dtype = np.dtype(bool)

    def encode(self, value: Any, scope: Scope) -> bool:
        if value not in (False, True):
            raise refuse(value, "a bool")
        return bool(value)


class Float(Kind):
    def __init__(self, c_name: str) -> None:
        super().__init__(c_name)
        self.dtype = np.dtype(f"f{ffi.sizeof(c_name)}")

    def encode(self, value: Any, scope: Scope) -> float:
        if not hasattr(value, "__float__"):
            raise refuse(value, "a number")
        return float(value)


class Int(Kind):
    def __init__(self, c_name: str) -> None:
        super().__init__(c_name)
        self.dtype = np.dtype(f"{'i' if c_name.startswith('int') else 'u'}{ffi.sizeof(c_name)}")
        self.least, self.most = int(np.iinfo(self.dtype).min), int(np.iinfo(self.dtype).max)

    def encode(self, value: Any, scope: Scope) -> int:
        number = operator.index(value)
        if not self.least <= number <= self.most:
            raise OverflowError(f"expected {self.least} to {self.most}, got {number}")
        return number


class Choice(Int):
    """An enum, which may also be given by a member's name in lower case."""

    def __init__(self, c_name: str, enum: type[IntEnum | IntFlag]) -> None:
        super().__init__(c_name)
        self.enum = enum
        self.words = {name.lower(): member for name, member in enum.__members__.items()}

    def encode(self, value: Any, scope: Scope) -> int:
        if isinstance(value, str) and value not in self.words:
            raise ValueError(f"expected one of {', '.join(self.words)}, got {value!r}")
        return super().encode(self.words[value] if isinstance(value, str) else value, scope)

    def decode(self, data: Any, scope: Scope) -> Any:
        return self.enum(data)


class Text(Kind):
    holds_pointers = True

    def __init__(self) -> None:
        super().__init__("char *")

    def encode(self, value: Any, scope: Scope) -> Any:
        if not isinstance(value, str):
            raise refuse(value, "a str")
        if "\0" in value:
            raise ValueError("text cannot hold a null character")
        return scope.keep(ffi.new("char[]", value.encode(errors="surrogateescape")))

    def decode(self, data: Any, scope: Scope) -> Any:
        return ffi.string(data).decode(errors="surrogateescape") if data else ""
