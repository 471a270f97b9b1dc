#!/usr/bin/env python3
"""Drives libtopple from Python. However many bodies there are, a frame is three calls: queue, step and read.

Usage: batch.py PATH/TO/libtopple.so
"""

import sys
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    byref,
    c_char_p,
    c_float,
    c_int32,
    c_size_t,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
    pointer,
)

STATIC = 0
CREATE_BODY, IMPULSE = 4, 34
BALLS = 10
Vec2 = c_float * 2


# No struct ever changes its size, so a binding may name only the fields that it uses, and keep the rest as bytes.
class GeometryDef(Structure):
    _fields_ = [("rest", c_uint64 * 10)]


class BodyDef(Structure):
    _fields_ = [("tag", c_uint64), ("type", c_int32), ("position", Vec2), ("rest", c_uint8 * 124)]


class ShapeDef(Structure):
    _fields_ = [("geometry", c_uint64), ("inline_geometry", POINTER(GeometryDef)), ("rest", c_uint8 * 128)]


class Command(Structure):
    _fields_ = [
        ("kind", c_int32), ("flags", c_uint32), ("body", c_uint64), ("shape", c_uint64), ("joint", c_uint64),
        ("tag", c_uint64), ("place", c_uint32), ("place_a", c_uint32), ("vector", Vec2), ("point", Vec2),
        ("scalar", c_float), ("option", c_int32), ("body_def", POINTER(BodyDef)), ("shape_def", POINTER(ShapeDef)),
        ("rest", c_uint8 * 40),
    ]


class Result(Structure):
    _fields_ = [("body", c_uint64), ("rest", c_uint8 * 40)]


class Results(Structure):
    _fields_ = [("results", POINTER(Result)), ("moves", c_void_p), ("first_error", c_char_p), ("rest", c_uint8 * 40)]


tp = CDLL(sys.argv[1])
tp.tp_last_error.restype = c_char_p
tp.tp_body_def_default.restype = BodyDef
tp.tp_shape_def_default.restype = ShapeDef
tp.tp_box.restype = tp.tp_circle.restype = GeometryDef


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(tp.tp_last_error().decode())


def create(outline: GeometryDef, x: float, y: float, static: bool = False) -> Command:
    body, shape = tp.tp_body_def_default(), tp.tp_shape_def_default()
    body.position = Vec2(x, y)
    if static:
        body.type = STATIC
    shape.inline_geometry = pointer(outline)
    return Command(kind=CREATE_BODY, body_def=pointer(body), shape_def=pointer(shape))


def step(world: c_void_p, commands: list[Command]) -> None:
    check(tp.tp_batch_queue(world, (Command * len(commands))(*commands), len(commands)))
    check(tp.tp_world_step(world, c_float(1 / 60)))


def main() -> None:
    world = c_void_p()
    check(tp.tp_world_create(None, byref(world)))
    balls = [create(tp.tp_circle(c_float(0.5)), 2 * i, 0.5) for i in range(BALLS)]
    step(world, [*balls, create(tp.tp_box(c_float(100), c_float(1)), 0, -0.5, static=True)])
    made = Results()
    check(tp.tp_batch_get_results(world, byref(made)))
    if made.first_error:
        raise RuntimeError(made.first_error.decode())
    bodies = (c_uint64 * BALLS)(*(made.results[place].body for place in range(BALLS)))
    check(tp.tp_bulk_set_order(world, bodies, BALLS))

    poses = (c_float * (4 * BALLS))()  # rows of x, y, cos, sin
    highest = 0.0
    for frame in range(120):
        kicks = [Command(kind=IMPULSE, body=body, vector=Vec2(0, 4)) for body in bodies] if frame == 10 else []
        step(world, kicks)
        check(tp.tp_bulk_read_poses(world, poses, c_size_t(len(poses))))
        highest = max(highest, min(poses[1::4]))
    tp.tp_world_destroy(world)
    print(f"Every ball rose to {highest:.1f} m, and came to rest at {max(poses[1::4]):.1f} m.")


if __name__ == "__main__":
    main()
