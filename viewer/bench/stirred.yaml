description: 10,000 boxes and balls, stirred in a bin
steps: 300
bodies:
  - {name: bin, type: static, chain: [[-75, 110], [-75, 0], [75, 0], [75, 110]]}
  - {name: paddle, for: {i: 4}, type: kinematic, position: [36*i - 54, 16], box: [28, 1], spin: 0.6}
  - {name: crate, for: {row: 80, col: 63}, position: [2.3*col - 72 + random()/9, 18 + 1.1*row], box: [0.9, 0.9]}
  - {name: ball, for: {row: 80, col: 62}, position: [2.3*col - 70.85 + random()/9, 18 + 1.1*row], circle: 0.5}
