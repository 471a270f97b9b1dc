"""Structs, and the ways in which their members become fields."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any, NoReturn

import numpy as np

from ._arrays import pack, unpack
from ._kinds import BAD_VALUE, Kind, Scope, blame, refuse
from ._library import ffi, lib


class Struct:
    """A value that never changes. `Material(old, friction=1)` is a copy of `old` with another friction."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is a copy, and cannot be changed; pass {name}= to a call")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


class Member:
    """A field that is one member of the struct."""

    is_pointer = False

    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    def layout(self, name: str) -> dict[str, Any]:
        """Its members, for NumPy. A pointer is left out."""
        return {} if self.is_pointer or self.kind.holds_pointers else {name: self.kind.dtype}

    def store(self, data: Any, name: str, value: Any, scope: Scope) -> None:
        if isinstance(value, Mapping) and isinstance(self.kind, StructKind):
            self.kind.edit(getattr(data, name), value, scope)
        else:
            setattr(data, name, self.kind.encode(value, scope))

    def load(self, data: Any, name: str, scope: Scope) -> Any:
        return self.kind.decode(getattr(data, name), scope)


class Switched(Member):
    """NAME counts only with `use_NAME`. In Python it is None otherwise."""

    def layout(self, name: str) -> dict[str, Any]:
        return {name: self.kind.dtype, "use_" + name: bool}

    def store(self, data: Any, name: str, value: Any, scope: Scope) -> None:
        setattr(data, "use_" + name, value is not None)
        if value is not None:
            super().store(data, name, value, scope)

    def load(self, data: Any, name: str, scope: Scope) -> Any:
        return super().load(data, name, scope) if getattr(data, "use_" + name) else None


class Pointed(Member):
    """A pointer to one struct, or None."""

    is_pointer = True

    def store(self, data: Any, name: str, value: Any, scope: Scope) -> None:
        setattr(data, name, self.kind.point_to(value, scope))

    def load(self, data: Any, name: str, scope: Scope) -> Any:
        pointer = getattr(data, name)
        return self.kind.decode(pointer[0], scope) if pointer else None


class Inline(Member):
    """A handle, or a def that goes in `inline_NAME`."""

    is_pointer = True

    def __init__(self, kind: Kind, definition: Kind) -> None:
        super().__init__(kind)
        self.definition = Pointed(definition)

    def store(self, data: Any, name: str, value: Any, scope: Scope) -> None:
        is_inline = isinstance(value, Struct)
        self.definition.store(data, "inline_" + name, value if is_inline else None, scope)
        super().store(data, name, None if is_inline else value, scope)

    def load(self, data: Any, name: str, scope: Scope) -> Any:
        return self.definition.load(data, "inline_" + name, scope) or super().load(data, name, scope)


class Fixed(Member):
    """An array within the struct, which another member may count."""

    def __init__(self, kind: Kind, length: int, count: str | None) -> None:
        super().__init__(kind)
        self.length, self.count = length, count

    def layout(self, name: str) -> dict[str, Any]:
        return {name: (self.kind.dtype, (self.length,))} | ({self.count: np.uint32} if self.count else {})

    def store(self, data: Any, name: str, value: Any, scope: Scope) -> None:
        items = pack(self.kind, value, scope, None if self.count else self.length)
        getattr(data, name)[0 : len(items)] = items
        if self.count:
            setattr(data, self.count, len(items))

    def load(self, data: Any, name: str, scope: Scope) -> Any:
        count = min(getattr(data, self.count), self.length) if self.count else self.length
        return unpack(self.kind, getattr(data, name), count, scope)


class Counted(Member):
    """A pointer to an array, and the member that counts it."""

    is_pointer = True

    def __init__(self, kind: Kind, count: str) -> None:
        super().__init__(kind)
        self.count = count

    def store(self, data: Any, name: str, value: Any, scope: Scope) -> None:
        items = pack(self.kind, value, scope)
        setattr(data, name, items if len(items) else ffi.NULL)
        setattr(data, self.count, len(items))

    def load(self, data: Any, name: str, scope: Scope) -> Any:
        items = getattr(data, name)
        return unpack(self.kind, items, getattr(data, self.count) if items else 0, scope)


class Cells(Member):
    """A geometry's cells, whose number follows from its other fields. They are stored after those."""

    is_pointer = True

    @staticmethod
    def count(geometry: Any) -> int:
        if geometry.kind == lib.TP_TILES:
            return int(geometry.columns * geometry.rows)
        points = int(geometry.point_count if geometry.kind_count else 0)
        return max(points - (not geometry.loop), 0) if geometry.kind == lib.TP_CHAIN else points // 2

    def store(self, data: Any, name: str, value: Any, scope: Scope) -> None:
        setattr(data, name, pack(self.kind, value, scope, self.count(data)) if len(value) else ffi.NULL)

    def load(self, data: Any, name: str, scope: Scope) -> Any:
        items = getattr(data, name)
        return list(ffi.buffer(items, self.count(data))[:]) if items else []


class RecordKind(Kind):
    is_record = True

    def __init__(self, c_name: str, python_type: Any, fields: dict[str, Member]) -> None:
        super().__init__(c_name)
        self.python_type = python_type
        self.fields = fields
        self.holds_pointers = any(each.is_pointer or each.kind.holds_pointers for each in fields.values())
        layout = {name: dtype for each, field in fields.items() for name, dtype in field.layout(each).items()}
        offsets = [ffi.offsetof(c_name, name) for name in layout]
        self.dtype = np.dtype(
            {
                "names": list(layout),
                "formats": list(layout.values()),
                "offsets": offsets,
                "itemsize": ffi.sizeof(c_name),
            }
        )


class TupleKind(RecordKind):
    """A named tuple. If it holds only floats, NumPy has it as a row of them."""

    def __init__(self, c_name: str, python_type: Any, fields: dict[str, Member]) -> None:
        super().__init__(c_name, python_type, fields)
        if all(each.kind.dtype.base == np.float32 for each in fields.values()):
            self.dtype = np.dtype((np.float32, (self.dtype.itemsize // 4,)))

    def encode(self, value: Any, scope: Scope) -> Any:
        if not hasattr(value, "__len__") or len(value) != len(self.fields):
            raise TypeError(f"expected ({', '.join(self.fields)}), got {value!r}")
        pairs = zip(self.fields.items(), value, strict=True)
        return [scope.take(name, field.kind.encode, part) for (name, field), part in pairs]

    def decode(self, data: Any, scope: Scope) -> Any:
        return self.python_type(*[field.load(data, name, scope) for name, field in self.fields.items()])


Default = Callable[[Mapping[str, Any], Scope], Any]


class StructKind(RecordKind):
    """A Struct. A dict may stand for one, and within another struct it changes only the fields that it names."""

    def __init__(self, c_name: str, python_type: Any, fields: dict[str, Member], default: Default | None) -> None:
        super().__init__(c_name, python_type, fields)
        self.default = default
        self.order = sorted(fields.items(), key=lambda each: isinstance(each[1], Cells))
        # Whoever gives a motor, limits or a spring means it to work.
        self.implied = {"enabled": True} if "enabled" in fields and not c_name.endswith(("_def", "_state")) else {}

    def edit(self, data: Any, changes: Mapping[str, Any], scope: Scope, base: Mapping[str, Any] | None = None) -> None:
        for name in changes.keys() - self.fields.keys():
            hint = "".join(f"; did you mean {each!r}?" for each in get_close_matches(str(name), self.fields, 1))
            raise TypeError(f"{self.python_type.__name__} has no field {name!r}{hint}")
        base = base or self.implied
        for name, field in self.order:
            try:
                if name in base and (name not in changes or isinstance(changes[name], Mapping)):
                    field.store(data, name, base[name], scope)
                if name in changes:
                    field.store(data, name, changes[name], scope)
            except BAD_VALUE as error:
                raise blame(name, error) from None

    def build(self, base: object, changes: Mapping[str, Any], scope: Scope, leading: str = "") -> Any:
        """A pointer to a new struct. `base` is a Struct to start from, None, or the value of the `leading` field."""
        if base is not None and not isinstance(base, self.python_type):
            if not leading:
                raise refuse(base, f"a {self.python_type.__name__}")
            base, changes = None, dict(**{leading: base}, **changes)
        pointer = scope.keep(ffi.new(self.c_name + " *", self.default(changes, scope) if self.default else None))
        self.edit(pointer, changes, scope, None if base is None else vars(base))
        return pointer

    def create(self, instance: Struct, base: object, changes: Mapping[str, Any]) -> None:
        """Passes the fields through C, which checks their types and fills in the defaults."""
        scope = Scope(None)
        vars(instance).update(vars(self.decode(self.build(base, changes, scope), scope)))

    def encode(self, value: Any, scope: Scope) -> Any:
        if value is None:
            raise refuse(value, f"a {self.python_type.__name__}")
        return (self.build(None, value, scope) if isinstance(value, Mapping) else self.build(value, {}, scope))[0]

    def decode(self, data: Any, scope: Scope) -> Any:
        made = object.__new__(self.python_type)
        vars(made).update({name: field.load(data, name, scope) for name, field in self.fields.items()})
        return made
