"""Reads the public headers' declarations, with their comments. cffi then parses the same text as C."""

import re
import struct
from dataclasses import dataclass, field
from pathlib import Path

COMMENT = r"/\*(?:(?!\*/).)*\*/"
# A declaration begins in the first column, which passes over the inline helpers and the preprocessor.
DECLARATION = re.compile(
    rf"^(?:(?P<comment>{COMMENT})\n)?"
    rf"(?P<code>(?:TP_API|typedef|enum) (?:{COMMENT}|\{{(?:{COMMENT}|[^}}])*+\}}|[^;{{])*+;)",
    re.MULTILINE | re.DOTALL,
)
MEMBER = re.compile(rf"\s*(?P<before>{COMMENT})?\s*(?P<code>[^;/]+);[ ]*(?P<after>{COMMENT})?", re.DOTALL)
DECLARATOR = re.compile(r"(?P<stars>\**)(?P<name>\w+)(?:\[(?P<length>.+)\])?")


@dataclass
class Variable:
    """A parameter, a result, or a member of a struct."""

    type: str
    name: str
    stars: int = 0
    const: bool = False
    length: str = ""  # of an array
    parameters: "list[Variable] | None" = None  # of a pointer to a function
    comment: str = ""


@dataclass
class Function:
    result: Variable
    parameters: list[Variable]
    comment: str

    @property
    def name(self) -> str:
        return self.result.name


@dataclass
class Struct:
    name: str
    members: list[Variable]
    comment: str

    def member(self, name: str) -> Variable | None:
        return next((each for each in self.members if each.name == name), None)


@dataclass
class Enum:
    name: str
    type: str
    comment: str
    constants: list[str] = field(default_factory=list)


@dataclass
class Headers:
    code: list[str] = field(default_factory=list)
    functions: dict[str, Function] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    opaque: dict[str, str] = field(default_factory=dict)  # with their comments
    enums: dict[str, Enum] = field(default_factory=dict)
    constants: list[str] = field(default_factory=list)  # of enums with no type


def prose(comment: str | None) -> str:
    words = re.sub(r"^\s*\* ?", "", (comment or "")[2:-2], flags=re.MULTILINE).strip()
    return "" if words.startswith("clang-format") else words


def split(listed: str) -> list[str]:
    """At the commas that are outside brackets."""
    return [part.strip() for part in re.split(r",(?![^()]*\))", listed)]


def read_parameters(listed: str) -> list[Variable]:
    return [] if listed == "void" else [read_variables(each)[0] for each in split(listed)]


def read_variables(code: str, comment: str = "") -> list[Variable]:
    code = " ".join(code.split())
    if pointer := re.fullmatch(r"(\w+) \**\(\*(\w+)\)\((.*)\)", code):
        return [Variable(pointer[1], pointer[2], parameters=read_parameters(pointer[3]), comment=comment)]
    type_name, declarators = code.removeprefix("const ").split(" ", 1)
    variables = []
    for declarator in split(declarators):
        found = DECLARATOR.fullmatch(declarator)
        if not found:
            raise ValueError(f"cannot read the declaration `{code}`")
        const, length = code.startswith("const "), found["length"] or ""
        variables.append(Variable(type_name, found["name"], len(found["stars"]), const, length, comment=comment))
    return variables


def read_members(body: str) -> list[Variable]:
    members = []
    for each in MEMBER.finditer(body):
        members += read_variables(each["code"], prose(each["after"] or each["before"]))
    return members


def read_header(text: str, into: Headers) -> None:
    awaiting = None  # a typedef, whose constants come next
    for declaration in DECLARATION.finditer(text):
        comment = prose(declaration["comment"])
        code = " ".join(re.sub(COMMENT, "", declaration["code"], flags=re.DOTALL).split())
        into.code.append(code.removeprefix("TP_API ").replace("sizeof(void *)", str(struct.calcsize("P"))))
        constants, awaiting = awaiting.constants if awaiting else into.constants, None
        if code.startswith("enum "):
            constants += re.findall(r"[{,] ?(TP_\w+)", code)
        elif found := re.fullmatch(r"TP_API (.*?)\((.*)\);", code):
            function = Function(read_variables(found[1])[0], read_parameters(found[2]), comment)
            into.functions[function.name] = function
        elif found := re.fullmatch(r"typedef struct (\w+) \{ uint64_t bits; \} \w+;", code):
            into.handles.append(found[1])
        elif found := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \w+;", declaration["code"], re.DOTALL):
            into.structs[found[1]] = Struct(found[1], read_members(found[2]), comment)
        elif found := re.fullmatch(r"typedef struct (\w+) \w+;", code):
            into.opaque[found[1]] = comment
        elif found := re.fullmatch(r"typedef (\w+) (\w+);", code):
            awaiting = into.enums[found[2]] = Enum(found[2], found[1], comment)
        else:
            raise ValueError(f"cannot read the declaration `{code}`")


def read_headers(folder: Path) -> Headers:
    """Each after those that it includes."""
    headers, seen = Headers(), set()

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            text = (folder / name).read_text(encoding="utf-8")
            for included in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
                visit(included)
            read_header(text, headers)

    visit("topple.h")
    return headers
