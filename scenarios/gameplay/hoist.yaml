description: A winch takes up its slack, lifts to its stop and holds; a weaker one slips at its force
params: {mass: 1000, hz: 60}
steps: 6 * hz
world: {gravity: [0, -10], dt: 1 / hz}
bodies:
  - {name: floor, type: static, position: [0, -0.5], box: [4, 1]}
  - {name: load, position: [0, 0.5], box: [1, 1], mass: mass}
  - {name: drum, position: [0, 6], circle: 0.2, mass: 1}
  - {name: burden, position: [5, 0], box: [1, 1], mass: mass}
joints:
  - {type: hinge, b: drum}
  - {name: lift, type: rope, a: drum, b: load, anchor_b: [0, 0.5], length: 6, limits: [2, 8], motor: {speed: -1, max_force: 20 * mass}}
  - {name: weak, type: rope, b: burden, anchor_a: [5, 6], motor: {speed: -1, max_force: 9 * mass}}
expect:
  - {at: 5 * hz / 6, body: load, y: 0.5 +- 0.003}
  - {at: 3 * hz, body: load, y: 2.5 +- 0.06, vy: 1 +- 0.005}
  - {at: 3 * hz, joint: lift, motor_force: -10 * mass +- 0.5%}
  - {joint: lift, length: 2 +- 0.003}
  - {body: load, asleep: true}
  - {body: burden, vy: -6 +- 0.02}
