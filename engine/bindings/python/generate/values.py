"""Python for the enums and the structs."""

import os
from dataclasses import dataclass

from .headers import Enum, Headers, Struct, Variable
from .naming import (
    Form,
    UnderivableError,
    array_form,
    block,
    class_name,
    docstring,
    form_of,
    is_hook,
    is_padding,
    is_plural,
    is_tuple,
    single_form,
)

# The structs whose classes are in _vectors.py.
BY_HAND = {"tp_vec2", "tp_rotation"}
# What a *_default function is given when the caller names no such field.
DEFAULT_ARGUMENTS = {"units_per_meter": "1.0", "type": "JointType.HINGE"}


@dataclass
class Field:
    name: str
    form: Form
    code: str  # which makes its entry in _structs.py's table
    comment: str


def write_enum(enum: Enum) -> list[str]:
    name = class_name(enum.name)
    constants = [each for each in enum.constants if not each.endswith("_COUNT")]
    prefix = os.path.commonprefix(constants).rpartition("_")[0] + "_"
    members = [each.removeprefix(prefix) for each in constants]
    is_flags = enum.type.startswith("u")
    body = [f"{member} = int(lib.{constant})" for member, constant in zip(members, constants, strict=True)]
    words = ", ".join(repr(member.lower()) for member in members)
    return [
        *block(f"class {name}({'IntFlag' if is_flags else 'IntEnum'}):", docstring(enum.comment) + body),
        f"{name}Like: TypeAlias = {name} | Literal[{words}]",
        f"_{enum.name.upper()} = kinds.Choice({enum.type!r}, {name})",
    ]


def count_of(struct: Struct, array: Variable) -> Variable | None:
    singular = array.name.removesuffix("s")
    names = [f"{singular}_count", f"{singular.removesuffix('ie')}y_count", f"{singular.removesuffix('e')}_count"]
    return next((found for name in [*names, "count"] if (found := struct.member(name))), None)


def array_field(headers: Headers, struct: Struct, member: Variable) -> tuple[Form, str]:
    form, count = array_form(headers, member.type), count_of(struct, member)
    if member.length:
        length = f"lib.{member.length}" if member.length.isidentifier() else member.length
        return form, f"Fixed({form.kind}, {length}, {count and count.name!r})"
    if count:
        return form, f"Counted({form.kind}, {count.name!r})"
    if (struct.name, member.name) == ("tp_geometry_def", "cells"):
        return form, f"Cells({form.kind})"
    raise UnderivableError(f"{struct.name} has no count for {member.name}")


def field_of(headers: Headers, struct: Struct, member: Variable) -> tuple[Form, str]:
    if member.length or (member.stars and is_plural(member)):
        return array_field(headers, struct, member)
    form = single_form(
        headers, member, nullable=struct.name.endswith(("_def", "_filter", "command", "_result", "_part"))
    )
    optional = Form(form.kind, f"{form.gives} | None", f"{form.takes} | None")
    if inline := struct.member("inline_" + member.name):
        other = form_of(headers, inline.type)
        either = f"{other.gives} | {form.gives}"
        return Form(form.kind, either, either), f"Inline({form.kind}, {other.kind})"
    if struct.member("use_" + member.name):
        return optional, f"Switched({form.kind})"
    if member.stars and member.type != "char":
        return optional, f"Pointed({form.kind})"
    return form, f"Member({form.kind})"


def fields_of(headers: Headers, struct: Struct) -> list[Field]:
    """Counts, and the members that only say whether another is in use, follow from the rest."""
    arrays = [each for each in struct.members if (each.stars or each.length) and is_plural(each)]
    implied = {count.name for each in arrays if (count := count_of(struct, each))}
    implied |= {prefix + each.name for each in struct.members for prefix in ("use_", "inline_")}
    return [
        Field(each.name, *field_of(headers, struct, each), each.comment)
        for each in struct.members
        if each.name not in implied and not is_padding(each) and not is_hook(headers, each.type)
    ]


def default_of(headers: Headers, c_name: str, *, is_part: bool = False) -> str | None:
    """An expression for the struct's defaults: from its own function, or else as part of another struct's."""
    if function := headers.functions.get(c_name + "_default"):
        arguments = []
        for each in function.parameters:
            value = DEFAULT_ARGUMENTS[each.name]
            value = value if is_part else f"given.get({each.name!r}, {value})"
            arguments.append(f"scope.take({each.name!r}, {form_of(headers, each.type).kind}.encode, {value})")
        return f"lib.{function.name}({', '.join(arguments)})"
    for whole in headers.structs.values():
        part = next((each for each in whole.members if each.type == c_name and not each.stars), None)
        if part and (default := default_of(headers, whole.name, is_part=True)):
            return f"scope.keep({default}).{part.name}"
    return None


def write_struct(headers: Headers, struct: Struct) -> list[str]:
    name, kind, fields = class_name(struct.name), form_of(headers, struct.name).kind, fields_of(headers, struct)
    attributes = [line for each in fields for line in [f"{each.name}: {each.form.gives}", *docstring(each.comment)]]
    table = "{" + ", ".join(f"{each.name!r}: structs.{each.code}" for each in fields) + "}"
    if struct.name in BY_HAND:
        return [f"{kind} = vectors.{name}Kind({struct.name!r}, {name}, {table})"]
    if is_tuple(struct):
        return [
            *block(f"class {name}(NamedTuple):", docstring(struct.comment) + attributes),
            f"{name}Like: TypeAlias = 'tuple[{', '.join(each.form.takes for each in fields)}]'",
            f"{kind} = structs.TupleKind({struct.name!r}, {name}, {table})",
        ]
    summary = "\n".join(f"{each.name}: {' '.join(each.comment.split())}" for each in fields if each.comment)
    create = f"def __init__(self, base: {name} | None = None, /, **fields: Unpack[{name}Dict]) -> None:"
    default = default_of(headers, struct.name)
    start = default and f"lambda given, scope: {default}"
    return [
        *block(f"class {name}Dict(TypedDict, total=False):", [f"{each.name}: {each.form.takes}" for each in fields]),
        *block(
            f"class {name}(structs.Struct):",
            docstring(struct.comment, summary) + attributes + block(create, [f"{kind}.create(self, base, fields)"]),
        ),
        f"{kind} = structs.StructKind({struct.name!r}, {name}, {table}, {start})",
    ]
