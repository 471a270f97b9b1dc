description: Drive a buggy over a ramp, hills and a seesaw. Right and Left drive, and Down brakes
tags: [showpiece]
params: {torque: 700, top_speed: 14, stiffness: 9000, grip: 1.2, wheel: 0.45}
steps: 3s
world: {gravity: [0, -10]}
bodies:
  - name: ground
    type: static
    friction: 1
    chain:
      - [-12, 8]
      - [-10, 0]
      - {for: {i: 0..96}, point: [46 + i/2, 0.8*(1 - cos(i*pi/16))]}
      - [130, 0]
      - [132, 8]
  - {name: ramp, type: static, friction: 1, polygon: [[12, 0], [18, 0], [18, 1.3]]}
  - {name: crate, for: {row: 5, col: 5 - row}, position: [27 + 0.42*(col + row/2), 0.2 + 0.4*row], box: [0.4, 0.4],
     mass: 1, friction: 0.3, color: "#e8c48a"}
  - {name: plank, position: [108, 0.75], angle: 0.12, box: [11, 0.15], mass: 60, friction: 1}
  - name: buggy
    position: [0, wheel + 0.45]
    mass: 220
    color: "#f07f6c"
    shapes:
      - {polygon: [[-1.5, -0.2], [1.5, -0.2], [1.6, 0.05], [0.7, 0.25], [-1.5, 0.25]]}
      - {polygon: [[-1.1, 0.25], [0.6, 0.25], [0.1, 0.8], [-0.8, 0.8]], density: 0.1}
  - {name: tyre, for: {k: 2}, position: [2.3*k - 1.15, wheel], circle: wheel, mass: 20, friction: grip,
     angular_damping: 1, color: "#c3cfe2"}
joints:
  - {name: pivot, type: hinge, b: plank}
  - name: strut
    for: {k: 2}
    type: wheel
    a: buggy
    b: tyre.k
    limits: [-0.25, 0.25]
    spring: {stiffness: stiffness, damping: 900}
script:
  # A later entry wins, so with no key down it coasts.
  - {at: 1.., joint: strut.*, set: {motor: false}}
  - {when: {key: right}, joint: strut.*, set: {motor: {speed: -top_speed/wheel, max_force: torque/2}}}
  - {when: {key: left}, joint: strut.*, set: {motor: {speed: top_speed/wheel, max_force: torque/2}}}
  - {when: {key: down}, joint: strut.*, set: {motor: {speed: 0, max_force: torque}}}
measure:
  - {name: speed, body: buggy, of: speed, over: max}
  - {name: distance, body: buggy, of: x, over: max}
expect:
  - {at: 1.., body: buggy, y: 0.., note: however it is driven it stays above the ground}
view: {follow: buggy, height: 11, size: [640, 280]}
