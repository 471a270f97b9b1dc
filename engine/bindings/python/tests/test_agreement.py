"""The package against C: its calls, its layouts, its hashes, and the manual's examples."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import topple
from topple import _api, _errors, _structs
from topple._library import ffi, lib

ROOT = Path(__file__).parents[4]


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def test_every_exported_call_has_a_python_form():
    """Teach generate/parameters.py the call's convention, or write it by hand and list it in generate/calls.py."""
    table = output_of("nm", "--dynamic", "--defined-only", Path(topple.__file__).with_name("libtopple.so"))
    exported = set(re.findall(r" T (\w+)", table))
    assert exported == set(_api.PYTHON_NAMES)
    missing = []
    for call, place in _api.PYTHON_NAMES.items():
        owner, _, name = place.rpartition(".")
        holder = getattr(topple, owner, None) if owner else topple
        if getattr(holder, name, object.__init__) is object.__init__:
            missing.append(f"{call} as {place}")
    assert not missing


def test_every_status_has_an_exception():
    statuses = [getattr(lib, name) for name in dir(lib) if name.startswith("TP_ERROR_")]
    assert {topple.status_name(status) for status in statuses} == set(_errors.ERRORS)


def test_structs_are_laid_out_as_the_compiler_lays_them_out():
    kinds = [each for each in vars(_api).values() if isinstance(each, _structs.RecordKind)]
    claims = [f"sizeof({kind.c_name}) == {kind.dtype.itemsize}" for kind in kinds]
    for kind in kinds:
        claims += [f"offsetof({kind.c_name}, {name}) == {at.offset}" for name, at in ffi.typeof(kind.c_name).fields]
    assert len(claims) > 300
    code = "#include <topple/topple.h>\n" + "".join(f'_Static_assert({each}, "");\n' for each in claims)
    output_of("cc", "-fsyntax-only", "-I", ROOT / "engine/include", "-xc", "-", input=code)


@pytest.mark.parametrize("workers", [1, 3])
def test_the_game_gives_its_pinned_hash(workers):
    """As engine/tests/support/game.h plays it."""
    world = topple.World(workers=workers)

    def add(geometry, x, y, kind="dynamic"):
        body = world.create_body(type=kind, position=(x, y))
        body.create_shape(geometry)
        return body

    add(topple.box(40, 1), 0, -0.5, "static")
    for i in range(10):
        add(topple.box(1, 1), i / 32, i + 0.5)
    link = None
    for i in range(6):
        last, link = link, add(topple.capsule(1, 0.5), -2.5 - i, 8)
        world.create_joint("hinge", a=last, b=link, anchor=(-2 - i, 8))
    for _ in range(240):
        world.step(1 / 64)
    pinned = Path(os.environ.get("TOPPLE_HASHES", ROOT / "engine/tests/pins/hashes.txt"))
    assert f"game 240 {world.hash():016x}" in pinned.read_text().splitlines()


def test_the_manual_runs_and_is_typed_rightly(tmp_path):
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL))
    (tmp_path / "manual.py").write_text(code)
    assert output_of(sys.executable, "manual.py", cwd=tmp_path).startswith("The crate rests at 0.50 m.\n")
    (tmp_path / "wrong.py").write_text("import topple\ntopple.World().create_body(mas=1).set_spin('fast')\n")
    report = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "."], cwd=tmp_path, capture_output=True, text=True
    )
    assert re.findall(r"^(\w+)\.py:\d+: error", report.stdout, re.MULTILINE) == ["wrong"] * 2, report.stdout
