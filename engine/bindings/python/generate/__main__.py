"""Usage: python -m generate HEADERS OUTPUT LIBRARY. Fills the folder OUTPUT with _ffi.py, _api.py and the library."""

import shutil
import sys
from pathlib import Path

import cffi

from . import values
from .calls import Calls
from .headers import Headers, read_headers
from .naming import SCALARS, block, class_name, docstring, is_hook, is_tuple

# The objects that have a subclass written by hand, and its module.
EXTENDED = {"tp_world": "_world", "tp_replay": "_replay"}

OPENING = '''\
"""Generated from the engine's headers, by engine/bindings/python/generate."""
# The kinds are not generic, so a hint here is the only word on what each one gives.
# mypy: no-warn-return-any
from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _arrays as arrays, _kinds as kinds, _objects as objects, _structs as structs, _vectors as vectors
from ._arrays import Records
from ._errors import check
from ._library import ffi, lib
from ._vectors import Rotation, RotationLike, Vec2, Vec2Like

_TEXT = kinds.Text()'''


def write_objects(headers: Headers, calls: Calls) -> list[str]:
    lines = []
    for c_name in headers.handles:
        lines += block(f"class {class_name(c_name)}(objects.Handle):", ["__slots__ = ()", *calls.code[c_name]])
        lines.append(f"_{c_name.upper()} = objects.HandleKind({c_name!r}, {class_name(c_name)})")
    for c_name, comment in headers.opaque.items():
        name = class_name(c_name)
        body = [*docstring(comment), f"_name = {name!r}", *calls.code[c_name]]
        lines += block(f"class {name}{'Calls' * (c_name in EXTENDED)}(objects.Resource):", body)
    return lines


def write_api(headers: Headers, calls: Calls) -> str:
    structs = [each for name, each in headers.structs.items() if not is_hook(headers, name)]
    extended = {name: module for name, module in EXTENDED.items() if name in headers.opaque}
    constants = [name.removeprefix("TP_") for name in headers.constants]
    types = [*headers.enums, *headers.handles, *(each.name for each in structs), *(headers.opaque.keys() - extended)]
    public = [*map(class_name, types), *constants, *calls.public]
    public += [class_name(each.name) + "Dict" for each in structs if not is_tuple(each)]
    lines = [OPENING, f"__all__ = {sorted(public)!r}"]
    lines += block(
        "if TYPE_CHECKING:", [f"from .{module} import {class_name(name)}" for name, module in extended.items()]
    )
    lines += [f"_{name.upper()} = kinds.{hint.title()}({name!r})" for name, hint in SCALARS.items()]
    lines += [f"{name}: int = lib.TP_{name}" for name in constants]
    lines += [line for each in headers.enums.values() for line in values.write_enum(each)]
    lines += write_objects(headers, calls)
    lines += [line for each in structs for line in values.write_struct(headers, each)]
    lines += calls.code[None]
    lines.append(f"PYTHON_NAMES = { {name: str(place) for name, (place, _) in calls.places.items()}!r}")
    return "\n".join(lines) + "\n"


def main(source: Path, output: Path, library: Path) -> None:
    headers = read_headers(source)
    calls = Calls(headers)
    for reason in calls.left_out:
        print(f"warning: Python lacks {reason}", file=sys.stderr)
    output.mkdir(parents=True, exist_ok=True)
    (output / "_api.py").write_text(write_api(headers, calls), encoding="utf-8")
    ffi = cffi.FFI()
    ffi.cdef("\n".join(headers.code))
    ffi.set_source("topple._ffi", None)
    ffi.emit_python_code(str(output / "_ffi.py"))
    shutil.copy(library, output / ("topple.dll" if library.suffix == ".dll" else "libtopple.so"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
