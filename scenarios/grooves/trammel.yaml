description: A bar whose two pins run in crossed grooves draws an ellipse with its tip, as Archimedes' trammel does
tags: [showpiece]
params: {pins: 1.5, tip: 1.5, rate: 2}   # the tip is this far beyond the nearer pin
steps: 190
world: {gravity: [0, 0], substeps: 16}   # a coasting linkage loses speed in proportion to the length of a substep
bodies:
  - {name: dot, for: {i: 48}, type: static, position: [(pins + tip)*cos(i*pi/24), tip*sin(i*pi/24)], circle: 0.025, mask: 0}
  - name: bar
    position: [pins + tip, 0]
    velocity: [0, -rate*pins/2]
    spin: rate
    shapes:
      - {capsule: [pins + 0.3, 0.3], offset: [-tip - pins/2, 0]}
      - {capsule: [tip + 0.1, 0.1], offset: [-tip/2, 0], density: 0}
      - {circle: 0.12, density: 0}
    color: "#f6b352"
joints:
  - {name: upright, type: groove, b: bar, anchor_b: [-pins - tip, 0], groove: [[0, -pins - 0.2], [0, pins + 0.2]]}
  - {name: level, type: groove, b: bar, anchor_b: [-tip, 0], groove: [[-pins - 0.2, 0], [pins + 0.2, 0]]}
expect:
  - at: 1..190
    body: bar
    x: (pins + tip)*cos(rate*t) +- 0.05
    y: tip*sin(rate*t) +- 0.05
    note: its mass is centred between the pins, a point that goes round a circle, so it coasts at a steady rate
  - {at: 1..190, joint: level, error: ..0.002}
  - {at: 1..190, joint: upright, error: ..0.002}
golden: {images: [25]}
view: {center: [0, 0], height: 4.6}
