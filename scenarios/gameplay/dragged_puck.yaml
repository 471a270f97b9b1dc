description: A motor joint holds below its force, slips above it, drives at its velocity, and springs to a pose
params: {mass: 1000, hz: 60}
steps: 4 * hz
world: {gravity: [0, 0], dt: 1 / hz}
bodies:
  - {for: {i: 0..3}, name: puck, position: [0, 20 * i], circle: 0.5, mass: mass, inertia: mass}
joints:
  - {for: {i: 0..1}, type: motor, b: puck.i, max_force: 5 * mass, max_torque: mass}
  - {type: motor, b: puck.2, velocity: [3, -4], spin: 2, max_force: 5 * mass, max_torque: mass}
  - {type: motor, b: puck.3, anchor_a: [4, 63], reference_angle: 1, spring: {hertz: 2, damping_ratio: 1}, max_force: 50 * mass, max_torque: 10 * mass}
script:
  - {at: 1.., body: puck.0, force: [2.85 * mass, 3.8 * mass], torque: 0.9 * mass}
  - {at: 1.., body: puck.1, force: [3.6 * mass, 4.8 * mass]}
expect:
  - {at: 1.., body: puck.0, moved: ..0.001, angle: 0 +- 0.001}
  - {body: puck.1, vx: 2.4 +- 0.02, vy: 3.2 +- 0.02}
  - {at: hz / 2, body: puck.2, vx: 1.5 +- 0.01, vy: -2 +- 0.01, spin: 0.5 +- 0.005}
  - {body: puck.2, vx: 3 +- 0.001, vy: -4 +- 0.001, spin: 2 +- 0.001}
  - {body: puck.3, x: 4 +- 0.01, y: 63 +- 0.01, angle: 1 +- 0.01}
