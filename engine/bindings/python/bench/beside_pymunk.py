"""Times a step and a read of every pose, for 1,000 boxes and balls that tumble into a bin, beside pymunk.

pymunk is driven as `topple bench` drives Chipmunk2D: a step for each substep, at its 10 iterations, with the same slop.
Nothing sleeps. It reads through its batch API, which is its fastest way. The two take turns, and CPU time is counted.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pymunk
import pymunk.batch
from numpy.typing import NDArray

import topple

DT, STEPS, REPEATS = 1 / 60, 300, 5
WALLS = [((0, -0.5), (52, 1)), ((-25.5, 25), (1, 50)), ((25.5, 25), (1, 50))]
PLACES = [(1.2 * (i % 40) - 23.5 + 0.3 * (i // 40 % 2), 1 + 1.2 * (i // 40)) for i in range(1000)]
SETTINGS = topple.Settings(sleep=False)

Frame = Callable[[], NDArray[Any]]  # steps, and gives a row for each body that starts with x and y


def with_topple() -> Frame:
    world = topple.World(settings=SETTINGS)
    for centre, size in WALLS:
        world.create_body(type="static", position=centre).create_shape(topple.box(*size))
    bodies = [world.create_body(position=place) for place in PLACES]
    for i, body in enumerate(bodies):
        body.create_shape(topple.circle(0.5) if i % 3 == 0 else topple.box(1, 1))
    world.set_order(bodies)

    def frame() -> NDArray[Any]:
        world.step(DT)
        return world.read_poses()

    return frame


def with_pymunk() -> Frame:
    space = pymunk.Space()
    space.gravity, space.collision_slop = SETTINGS.gravity, SETTINGS.slop

    def add(body: pymunk.Body, place: tuple[float, float], shape: pymunk.Shape) -> None:
        body.position = place
        shape.density, shape.friction = 1, topple.Material().friction ** 0.5  # it multiplies the two
        space.add(body, shape)

    for centre, size in WALLS:
        wall = pymunk.Body(body_type=pymunk.Body.STATIC)
        add(wall, centre, pymunk.Poly.create_box(wall, size))
    for i, place in enumerate(PLACES):
        body = pymunk.Body()
        add(body, place, pymunk.Circle(body, 0.5) if i % 3 == 0 else pymunk.Poly.create_box(body, (1, 1)))
    buffer = pymunk.batch.Buffer()

    def frame() -> NDArray[Any]:
        for _ in range(SETTINGS.substeps):
            space.step(DT / SETTINGS.substeps)
        buffer.clear()
        pymunk.batch.get_space_bodies(space, pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.ANGLE, buffer)
        return np.frombuffer(buffer.float_buf()).reshape(-1, 3)[: len(PLACES)]

    return frame


def milliseconds(frame: Frame) -> float:
    start = time.process_time()
    for _ in range(STEPS):
        poses = frame()
    taken = time.process_time() - start
    x, y = poses[:, :2].T
    if not (abs(x).max() < 25 and y.min() > 0 and 8 < y.mean() < 13):
        raise SystemExit("The bodies did not end as a pile in the bin.")
    return 1000 * taken / STEPS


def main() -> None:
    pairs = [(milliseconds(with_topple()), milliseconds(with_pymunk())) for _ in range(REPEATS)]
    ratios = sorted(theirs / ours for ours, theirs in pairs)
    ours, theirs = (statistics.median(each) for each in zip(*pairs, strict=True))
    print(f"Topple {ours:.3f} ms a frame, pymunk {pymunk.version} {theirs:.3f} ms: ", end="")
    print(f"{statistics.median(ratios):.1f} times as fast ({ratios[0]:.1f} to {ratios[-1]:.1f}).")


if __name__ == "__main__":
    main()
