import pytest

import topple


@pytest.fixture
def world():
    """With a floor, whose top is at y = 0."""
    with topple.World(gravity=(0, -10)) as world:
        world.create_body(type="static", position=(0, -0.5)).create_shape(topple.box(100, 1))
        yield world


@pytest.fixture
def add_ball(world):
    def add(x=0.0, y=0.5, **fields):
        body = world.create_body(position=(x, y), **fields)
        body.create_shape(topple.circle(0.5))
        return body

    return add


@pytest.fixture
def run(world):
    def run(steps, which=world):
        for _ in range(steps):
            which.step(1 / 60)

    return run
