"""An exception for each status that a call can fail with."""

from ._library import ffi, lib


class Error(Exception):
    """A call failed, and changed nothing. The message is the engine's."""


class InvalidError(Error, ValueError):
    """An argument that the engine refuses."""


class StaleError(Error, LookupError):
    """A handle of something that has been destroyed, or that belongs to another world."""


class ClosedError(StaleError):
    """A world, or another object, that has been closed."""


class OutOfMemoryError(Error, MemoryError):
    """The engine could not allocate."""


class UnsupportedError(Error):
    """An instruction set that this machine lacks, or bytes from a later release."""


class CorruptError(Error, ValueError):
    """Bytes that are damaged or truncated."""


class SinkError(Error, OSError):
    """A recording could not be written."""


# By tp_status_name.
ERRORS: dict[str, type[Error]] = {
    "invalid": InvalidError,
    "stale": StaleError,
    "memory": OutOfMemoryError,
    "unsupported": UnsupportedError,
    "corrupt": CorruptError,
    "sink": SinkError,
}


def check(status: int) -> None:
    if status:
        message = ffi.string(lib.tp_last_error()).decode(errors="replace")
        raise ERRORS[ffi.string(lib.tp_status_name(status)).decode()](message)
