description: A crane winches up a tonne, runs it along its jib, and sets it on a lift, which sinks and raises its counterweight
steps: 24s
view: {center: [2, 4.5], height: 15}
golden: {images: [540, 1440]}
bodies:
  - {name: ground, type: static, outline: [[-9, 0], [4.4, 0], [4.4, -2], [11.5, -2], [11.5, 0], [13, 0], [13, -3], [-9, -3]]}
  - {name: tower, type: static, color: "#e0b040", shapes: [{box: [0.7, 11], offset: [-5, 5.5]}, {box: [15, 0.4], offset: [-0.5, 10.5]}]}
  - {name: trolley, position: [-2, 10], box: [1.2, 0.5], mass: 50, color: red}
  - {name: crate, position: [-2, 0.6], box: [1.6, 1.2], mass: 1000, color: "#5aa0e8", linear_damping: 0.3}
  - {name: deck, position: [6, 2], box: [3, 0.3], mass: 100, lock_x: true, fixed_rotation: true, linear_damping: 6}
  - {name: counterweight, position: [10, -1.4], box: [1.2, 1.2], mass: 600, lock_x: true, fixed_rotation: true, linear_damping: 6}
joints:
  - {name: rail, type: slider, a: tower, b: trolley, limits: [0, 8], motor: {speed: 0, max_force: 5000}}
  - {name: hoist, type: rope, a: trolley, b: crate, anchor_b: [0, 0.6], length: 9.2, limits: [3, 11], motor: {speed: -1.2, max_force: 20000}, until: 22s}
  - {name: tackle, type: pulley, a: deck, b: counterweight, anchor_a: [1.4, 0], anchor_b: [0, 0.6], ground_a: [7.4, 7.5], ground_b: [10, 7.5]}
script:
  - {at: 5.5s, joint: rail, set: {motor: {speed: 8 / 7.6}}}
  - {at: 14s, joint: hoist, set: {motor: {speed: 1.2}}}
expect:
  - {at: 4s, body: crate, vy: 1.2 +- 0.01, note: the load has the winch's speed}
  - {at: 4s, joint: hoist, motor_force: -1000 * (9.81 + 0.3 * 1.2) +- 1%}
  - {at: 6s..14s, joint: hoist, length: 3 +- 0.005, note: it holds at its stop while the crate swings}
  - {body: trolley, x: 6 +- 0.005}
  - {at: 1.., body: deck, x: 6 +- 0}
  - {at: 1.., joint: tackle, error: ..0.003}
  - {body: deck, y: -1.85 +- 0.01}
  - {body: counterweight, y: 2.45 +- 0.02, note: it has risen as far as the deck has sunk}
  - {body: crate, x: 6 +- 0.7, y: -1.1 +- 0.02}
