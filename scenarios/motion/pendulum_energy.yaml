description: A pendulum released from level keeps 98% of its energy for 20 s
tags: [accuracy]
params: {g: 10, arm: 2, drop: g*arm}
steps: 1200
world: {gravity: [0, -g]}
bodies:
  - {name: bob, position: [arm, 0], circle: 0.1, mass: 1}
joints:
  - {name: pivot, type: hinge, b: bob, anchor: [0, 0]}
expect:
  - {at: 1.., energy: 0 +- 0.02*drop, note: "nothing damps it or drives it"}
golden: {every: 60}
