"""A look at a recording's next call, whose arguments have no one type."""

from typing import Any

from ._api import _TP_CALL, Call, ReplayCalls, ValueKind
from ._errors import check
from ._kinds import Scope
from ._library import ffi, lib

# Any other kind is a handle, which is given as its bits.
C_TYPES = {
    ValueKind.FLAG: "bool",
    ValueKind.BYTE: "uint8_t",
    ValueKind.WORD: "uint32_t",
    ValueKind.FLOAT: "float",
}


def _values_of(argument: Any) -> Any:
    if argument.kind == ValueKind.TEXT:
        return ffi.string(ffi.cast("char *", argument.values)).decode(errors="surrogateescape")
    values = ffi.cast(C_TYPES.get(argument.kind, "uint64_t") + " *", argument.values)
    return [values[i] for i in range(argument.value_count)]


class Replay(ReplayCalls):
    """A place in a recording. Its first call loads the save, so any world will do; then keep to that one."""

    def peek(self) -> tuple[Call, dict[str, Any]]:
        """The next call, without making it, and each field of its arguments as text or as a list of values."""
        arguments = {}

        def visit(context: object, argument: Any) -> None:
            arguments[ffi.string(argument.name).decode()] = _values_of(argument)

        visitor, call = ffi.callback("void(void *, tp_argument *)", visit), ffi.new("tp_call *")
        with self._lock:
            check(lib.tp_replay_peek(self._open(), visitor, ffi.NULL, call))
            return _TP_CALL.decode(call, Scope(None)), arguments
