"""What each C type is called in Python, and how the package's kinds convert it."""

import keyword
import textwrap
from dataclasses import dataclass

from .headers import Headers, Struct, Variable

INTEGERS = {"uint8_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "size_t"}
SCALARS = {"bool": "bool", "float": "float", "double": "float"} | dict.fromkeys(INTEGERS, "int")
PADDING = {"reserved", "unused"}


class UnderivableError(Exception):
    """A declaration that follows none of the headers' conventions, and so needs code by hand."""


@dataclass
class Form:
    """A C type in Python."""

    kind: str  # the expression that converts it
    gives: str  # the hint of a result
    takes: str  # the hint of an argument


def noun(c_name: str) -> str:
    return c_name.removeprefix("tp_")


def class_name(c_name: str) -> str:
    return noun(c_name).title().replace("_", "")


def identifier(c_name: str) -> str:
    return "definition" if c_name == "def" else c_name + "_" * keyword.iskeyword(c_name)


def is_padding(member: Variable) -> bool:
    return member.name.rstrip("_0123456789") in PADDING


def is_plural(variable: Variable) -> bool:
    return variable.name.endswith("s") and variable.name != "settings"


def is_tuple(struct: Struct) -> bool:
    """With no reserved bytes it can never gain a member, so its order is safe to rely on."""
    return not any(is_padding(each) or each.stars or each.length or each.parameters for each in struct.members)


def is_hook(headers: Headers, c_name: str) -> bool:
    """Callbacks for C, such as an allocator, and whatever else has a void pointer. Only code by hand may use one."""
    return c_name in headers.structs and any(each.type == "void" for each in headers.structs[c_name].members)


def holds_pointers(headers: Headers, c_name: str) -> bool:
    members = headers.structs[c_name].members if c_name in headers.structs else []
    return any(each.stars or holds_pointers(headers, each.type) for each in members)


def form_of(headers: Headers, c_name: str) -> Form:
    name, kind = class_name(c_name), "_" + c_name.upper()
    if c_name in SCALARS:
        return Form(kind, SCALARS[c_name], SCALARS[c_name])
    if c_name in headers.handles:
        return Form(kind, name, name)
    if c_name in headers.enums:
        return Form(kind, name, name + "Like")
    if c_name in headers.structs and not is_hook(headers, c_name):
        return Form(kind, name, name + "Like" if is_tuple(headers.structs[c_name]) else f"{name} | {name}Dict")
    raise UnderivableError(f"Python has no form for {c_name}")


def single_form(headers: Headers, variable: Variable, *, nullable: bool = True) -> Form:
    if variable.type == "char" and variable.stars == 1:
        return Form("_TEXT", "str", "str")
    form = form_of(headers, variable.type)
    if nullable and variable.type in headers.handles:
        return Form(form.kind, f"{form.gives} | None", f"{form.takes} | None")
    return form


def array_form(headers: Headers, c_name: str) -> Form:
    form = form_of(headers, c_name)
    is_plain = c_name in headers.structs and not holds_pointers(headers, c_name)
    gives = f"Records[{form.gives}]" if is_plain else f"list[{form.gives}]"
    return Form(form.kind, gives, f"Iterable[{form.takes}] | NDArray[Any]")


def docstring(*paragraphs: str) -> list[str]:
    text = "\n\n".join(each for each in paragraphs if each).replace("\\", "\\\\")
    return f'"""{text}\n"""'.splitlines() if text else []


def block(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(textwrap.indent(line, "    ") for line in lines or ["pass"])]
