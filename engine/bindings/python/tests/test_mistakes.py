"""A mistake raises, names its place, and never crashes."""

import gc
import inspect
import math
import pickle
import sys
import threading
import weakref

import numpy as np
import pytest

import topple


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda w: w.step(-1), topple.InvalidError, "dt must be finite and not negative, got -1"),
        (lambda w: w.step("1"), TypeError, "dt: expected a number, got str"),
        (lambda w: w.create_body(position=(math.nan, 0)), ValueError, "position must be finite"),
        (lambda w: w.create_body(position=(1, 2, 3)), TypeError, r"position: expected \(x, y\)"),
        (lambda w: w.create_body(positon=(1, 2)), TypeError, "no field 'positon'; did you mean 'position'"),
        (lambda w: w.create_body(type="fixed"), ValueError, "type: expected one of static, kinematic, dynamic"),
        (lambda w: w.create_body(tag=-1), OverflowError, "tag: expected 0 to"),
        (lambda w: w.create_body(bullet="no"), TypeError, "bullet: expected a bool"),
        (lambda w: w.create_body(topple.Material()), TypeError, "expected a BodyDef, got Material"),
        (lambda w: w.create_joint("weld", b=w.bodies[0].shapes[0]), TypeError, "b: expected a Body, got Shape"),
        (lambda w: w.bodies[0].create_shape(topple.box(1, 1), material={"friction": "x"}), TypeError, "material: fri"),
        (lambda w: w.cast_ray(None), topple.InvalidError, "ray must not be null"),
        (lambda w: w.cast_rays(np.zeros((3, 4))), ValueError, r"rays: expected an array of shape \(n, 5\)"),
        (lambda w: w.cast_rays(np.ones((3, 5)), out=w.cast_rays([])), ValueError, "out: expected 3 records"),
        (lambda w: w.read_poses(np.zeros(4, np.float32)), topple.InvalidError, "length must be 0"),
        (lambda w: w.read_poses(np.zeros(4)), TypeError, "array of float32"),
        (lambda w: w.read_poses(np.zeros(8, np.float32)[::2]), TypeError, "contiguous"),
        (lambda w: w.read_poses(np.frombuffer(bytes(16), np.float32)), TypeError, "writable"),
        (lambda w: w.set_layer_matrix([1]), ValueError, "rows: expected 64 items, got 1"),
        (lambda w: w.set_order(np.array([12345])), topple.StaleError, "handle"),
        (lambda w: w.batch_queue(np.ones(1, [("body_def", "u8")])), TypeError, "commands: expected a list of records"),
        (lambda w: w.load(w.save()[:-1]), topple.CorruptError, "truncated"),
        (lambda w: topple.Snapshot(w).take(topple.Snapshot(w)), TypeError, "world: expected a World"),
        (lambda w: pickle.dumps(topple.Snapshot(w)), TypeError, "cannot be copied or pickled"),
        (lambda w: topple.World(simd="wasm128"), topple.UnsupportedError, "wasm128"),
        (lambda w: topple.tiles([[300]]), ValueError, "cells: expected values that fit uint8"),
        (lambda w: topple.GeometryDef(topple.tiles([[1]]), rows=9999), ValueError, "cells: expected 9999 items"),
        (lambda w: w.create_geometry({"kind": "tiles", "size": (1, 1), "rows": 9, "columns": 9}), ValueError, "null"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(world, mistake, error, message):
    before = world.hash()
    with pytest.raises(error, match=message):
        mistake(world)
    assert world.hash() == before


def test_stale_and_foreign_handles(world, add_ball):
    ball = add_ball()
    [shape] = ball.shapes
    with pytest.raises(topple.StaleError, match="another world"):
        topple.World().create_joint("weld", b=ball)
    ball.destroy()
    ball.destroy()
    assert not ball.is_alive and not shape.is_alive
    with pytest.raises(topple.StaleError, match="destroyed"):
        ball.apply_force((1, 0))


def poke(thing, values):
    """Uses every property, and calls every method with each value for all of its arguments. Yields what they raise."""
    for name, member in inspect.getmembers(type(thing)):
        if name.startswith("_") or name in ("close", "closed", "destroy", "clear", "from_save", "bits", "world"):
            continue
        needed = [] if isinstance(member, property) else list(inspect.signature(member).parameters.values())[1:]
        count = sum(each.default is each.empty and each.kind is not each.VAR_KEYWORD for each in needed)
        for value in values:
            try:
                found = getattr(thing, name)
                yield name, None if isinstance(member, property) else found(*[value] * count) and None
            except (topple.Error, TypeError, ValueError, OverflowError, AttributeError) as error:
                yield name, error


def test_no_call_crashes_on_odd_arguments_or_works_once_the_world_is_closed(world, add_ball):
    ball = add_ball()
    things = [world, ball, ball.shapes[0], world.create_joint("hinge", b=ball), world.create_geometry(topple.circle(1))]
    odd = [None, 1, -1, 2**70, math.inf, b"x", (), (1, 2), [(1, 2)], {}, np.ones((2, 5), np.float32), *things]
    assert sum(1 for thing in things for _ in poke(thing, odd)) > 1000
    world.close()
    raised = [(name, error) for thing in things for name, error in poke(thing, odd)]
    assert [name for name, error in raised if error is None] == []
    assert sum(isinstance(error, topple.ClosedError) for _, error in raised) > 300


def test_a_handle_keeps_its_world_and_the_last_one_frees_it():
    body = topple.World(workers=2).create_body()
    memory = weakref.ref(body.world._pointer)
    gc.collect()
    assert body.is_alive
    del body
    assert memory() is None


def test_a_step_lets_other_threads_run(world, add_ball):
    """With no switching by time, this thread can only run again once the other gives up the GIL of its own accord."""
    for i in range(200):
        add_ball(i % 20, 1 + i // 20, can_sleep=False)
    seen, steps = threading.Event(), []

    def step_until_seen():
        while not seen.is_set() and len(steps) < 100_000:
            steps.append(world.step(1 / 60))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=step_until_seen)
        thread.start()
        seen.set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert len(steps) < 100_000


def test_threads_take_turns_and_may_close_a_world_in_use(world, add_ball):
    started, endings = threading.Barrier(4), []

    def work():
        try:
            for turn in range(10**6):
                if turn == 100:
                    started.wait(60)
                ball = add_ball()
                world.step(1 / 60)
                assert ball in [each.body for each in world.overlap_box(((-99, -99), (99, 99)))]
                ball.destroy()
        except Exception as error:
            endings.append(type(error))

    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    started.wait(60)
    world.close()
    for thread in threads:
        thread.join()
    assert endings == [topple.ClosedError] * 3


def test_a_file_that_fails_or_uses_the_world_ends_only_the_recording(world):
    class Meddler:
        meddles = False

        def write(self, data):
            if self.meddles:
                world.clear()

    file = Meddler()
    world.record(file)
    file.meddles = True
    world.step(1 / 60)
    with pytest.raises(topple.SinkError) as raised:
        world.stop_recording()
    assert isinstance(raised.value.__cause__, topple.ClosedError) and len(world.bodies) == 1
