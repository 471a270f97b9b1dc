description: Three shots at 300 m/s, five metres a step, meet a ballistic pendulum, a tilted sheet and a stack of cans
tags: [showpiece]
params:
  muzzle: 300
  shot: 0.02                                     # kg
  block: 1.5
  kick: muzzle*shot/(shot + block)               # the speed that block and shot share
steps: 240
world: {gravity: [0, -10]}
bodies:
  - {name: ground, type: static, position: [7, -0.5], box: [40, 1]}
  - {name: backstop, type: static, position: [14, 3.5], box: [0.04, 7]}
  - {name: gun, for: {k: 3}, type: static, position: [-0.7, 0.9 + 1.8*k], mask: 0, shapes: [{box: [1.2, 0.16]}, {box: [0.2, 0.5], offset: [-0.5, -0.25], rotation: -0.3}]}
  - {name: block, position: [4.5, 4.5], box: [0.8, 0.5], mass: block, color: "#e8c48a"}
  - {name: sheet, type: static, position: [8, 2.7], angle: 45deg, segment: [[-0.5, 0], [0.5, 0]], restitution: 1, friction: 0}
  - {name: gong, position: [8, 5.2], circle: 0.3, mass: 1.2, gravity_scale: 0, color: "#4fd1c0"}
  - {name: can, for: {row: 4, i: 4 - row}, position: [10 + 0.44*(i + row/2), 0.6*row + 0.3], box: [0.36, 0.6], mass: 0.3, color: "#5cb8f2"}
  - {name: shot, for: {k: 3}, from: 20 + 40*k, position: [0, 4.5 - 1.8*k], velocity: [muzzle, 0], circle: 0.04, mass: shot, bullet: true, color: "#f07f6c"}
joints:
  - {name: cord, for: {k: 2}, type: distance, b: block, anchor_a: [4.2 + 0.6*k, 6.75], anchor_b: [0.6*k - 0.3, 0.25]}
  - {name: coil, type: spring, b: gong, anchor_a: [8, 6.75], spring: {hertz: 1.5, damping_ratio: 0.05}}
expect:
  - {at: 1..240, body: shot.*, x: ..14, note: "nothing passes a backstop 4 cm thick"}
  - {at: 20..70, over: max, body: block, y: 4.5 + kick*kick/20 +- 0.03, note: "momentum gives the kick, and it rises kick^2 / 2 g"}
golden: {images: [50, 115]}
view: {center: [6.5, 3.2], height: 8.4, size: [800, 400]}
