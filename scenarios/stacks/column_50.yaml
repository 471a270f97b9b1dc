description: A free column of 50 boxes stands for a minute with sleep off, and a thrown ball still knocks it down
tags: [accuracy]
params: {n: 50, calm: 3600}
steps: calm + 600
world: {sleep: false}
bodies:
  - {name: floor, type: static, position: [0, -0.5], box: [400, 1]}
  - {name: crate, for: {i: n}, position: [0.02*(i % 2) - 0.01, i + 0.5], box: [1, 1]}
  - {name: ball, from: calm + 1, position: [-6, 20], velocity: [25, 0], circle: 0.5, mass: 10}
expect:
  - {at: 1..calm, body: crate.*, moved: ..0.01, note: "rigid boxes in balance neither drift nor sink"}
  - {body: crate.(n-1), y: ..n/2, note: "the ball takes boxes out of the middle"}
golden: {every: 600, images: [calm + 90]}
view: {center: [0, 25], height: 54}
