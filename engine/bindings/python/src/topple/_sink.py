"""Where a recording goes."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from ._errors import SinkError
from ._library import ffi
from ._objects import Resource


class Writable(Protocol):
    def write(self, data: bytes, /) -> object: ...


class Sink:
    """Hands a recording's bytes to a file, and keeps what that raises."""

    def __init__(self, world: Resource, file: Writable) -> None:
        write, owner = file.write, weakref.proxy(world)
        failures: list[BaseException] = []

        def take(context: object, data: object, size: int) -> bool:
            pointer, owner._pointer = owner._pointer, None  # the engine is in mid-call, so the file may not use it
            try:
                write(ffi.buffer(data, size)[:])
            except BaseException as failure:
                failures.append(failure)
            owner._pointer = pointer
            return not failures

        self.failures = failures
        self.callback = ffi.callback("bool(void *, void *, size_t)", take)
        self.pointer = ffi.new("tp_sink *", {"write": self.callback})

    @contextmanager
    def as_cause(self) -> Iterator[None]:
        try:
            yield
        except SinkError as error:
            raise error from next(iter(self.failures), None)
