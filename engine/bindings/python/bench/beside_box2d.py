"""Times examples/walkers.py beside Box2D in C. Usage: python -m bench.beside_box2d PATH/TO/topple

Python's time holds its actions and observations. Box2D's is that of its steps alone. Neither starts a walker again.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from examples.walkers import JOINTS, STEPS_PER_ACTION, Walkers

COUNT, STEPS, REPEATS = 4096, 300, 3


def from_python() -> float:
    walkers, random = Walkers(COUNT), np.random.default_rng(0)
    walkers.world.prepare()
    start = time.perf_counter()
    for _ in range(STEPS // STEPS_PER_ACTION):
        walkers.act(random.uniform(-4, 4, (COUNT, JOINTS)))
        heights = walkers.observe()[:, 0]
    taken = time.perf_counter() - start
    if not heights.min() > 0:
        raise SystemExit("A walker fell through its floor.")
    return 1000 * taken / STEPS


def from_c(program: str) -> float:
    scene = Path(__file__).with_name("walkers.yaml")
    command = [program, "bench", str(scene), "--engine", "box2d", "--repeats", "1", "--json"]
    return float(json.loads(subprocess.check_output(command))["results"][0]["ms_per_step"])


def main(program: str) -> None:
    pairs = [(from_python(), from_c(program)) for _ in range(REPEATS)]
    ratios = sorted(theirs / ours for ours, theirs in pairs)
    ours, theirs = (statistics.median(each) for each in zip(*pairs, strict=True))
    print(f"{COUNT} walkers: Topple from Python {ours:.2f} ms a step, Box2D from C {theirs:.2f} ms: ", end="")
    print(f"{statistics.median(ratios):.2f} times as fast ({ratios[0]:.2f} to {ratios[-1]:.2f}).")


if __name__ == "__main__":
    main(sys.argv[1])
