"""4,096 walkers in one world, as an environment for training agents: arrays of actions in, and of observations out."""

import time
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

import topple

DT, STEPS_PER_ACTION = 1 / 60, 6
PER_FLOOR, SPACING, STOREY = 64, 12, 6  # walkers; m between walkers; m between floors
BODIES, JOINTS, TORQUE = 5, 4, 5  # of a walker; N m


def design_walker() -> bytes:
    """A hull on two legs of two bones, as in bench/everyday/walker.yaml. A save from `topple run` would do as well."""
    with topple.World() as workshop:

        def bone(x: float, y: float, width: float, height: float) -> topple.Body:
            body = workshop.create_body(position=(x, y))
            body.create_shape(topple.box(width, height), filter={"group": 1})
            return body

        hull = bone(0, 2.1, 1.5, 0.4)
        for x in (-0.4, 0.4):
            above = hull
            for top in (2, 1):
                below = bone(x, top - 0.5, 0.2, 1)
                limits, motor = topple.Limits(lower=-1, upper=1), topple.Motor(max_force=TORQUE)
                workshop.create_joint("hinge", a=above, b=below, anchor=(x, top), limits=limits, motor=motor)
                above = below
        return workshop.save()


class Walkers:
    def __init__(self, count: int, workers: int = 1) -> None:
        self.world = topple.World(sleep=False, workers=workers)
        self.prefab = topple.Prefab(self.world, design_walker())
        floors, places = np.divmod(np.arange(count), PER_FLOOR)
        self.starts = np.column_stack([SPACING * (places - (PER_FLOOR - 1) / 2), STOREY * floors])
        for floor in range(floors[-1] + 1):
            ground = self.world.create_body(type="static", position=(0, STOREY * floor - 0.5))
            ground.create_shape(topple.box(SPACING * PER_FLOOR + 100, 1))
        self.bodies = np.zeros((count, BODIES), np.uint64)  # handles; a zero is none
        self.joints = np.zeros((count, JOINTS), np.uint64)
        self.motors = np.full((count, JOINTS, 2), TORQUE, np.float32)  # speed and largest torque
        self.restart(range(count))

    def restart(self, walkers: Iterable[int]) -> None:
        for i in walkers:
            for bits in self.bodies[i]:
                topple.Body(self.world, bits).destroy()  # and so its joints
            parts = self.world.add_prefab(self.prefab, position=self.starts[i])
            self.bodies[i], self.joints[i] = topple.bits_of(parts.bodies), topple.bits_of(parts.joints)
        self.world.set_order(self.bodies[:, 0])

    def act(self, speeds: NDArray[np.float64]) -> None:
        """Takes a row of motor speeds for each walker, in rad/s."""
        self.motors[:, :, 0] = speeds
        self.world.set_motors(self.joints, self.motors)
        for _ in range(STEPS_PER_ACTION):
            self.world.step(DT)

    def observe(self) -> NDArray[np.float32]:
        """A row for each walker: its hull's height, cos, sin, vx, vy and spin, then its joints' angles and spins."""
        hulls, joints = self.world.read_poses(), self.world.read_joints(self.joints)
        hulls[:, 1] -= self.starts[:, 1]
        return np.hstack([hulls[:, 1:], self.world.read_velocities(), joints[:, :, 0], joints[:, :, 1]])


def main(count: int = 4096, actions: int = 50) -> None:
    walkers, random, episodes = Walkers(count), np.random.default_rng(0), 0
    start = time.perf_counter()
    for _ in range(actions):
        walkers.act(random.uniform(-4, 4, (count, JOINTS)))  # where a policy would go
        fallen = np.flatnonzero(walkers.observe()[:, 0] < 0.5)
        walkers.restart(fallen.tolist())
        episodes += len(fallen)
    rate = count * actions * STEPS_PER_ACTION / (time.perf_counter() - start)
    print(f"{rate:,.0f} steps of a walker a second, and {episodes} falls.")


if __name__ == "__main__":
    main()
