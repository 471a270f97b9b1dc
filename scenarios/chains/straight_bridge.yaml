description: A bridge of 100 planks, built straight between two walls, opens no hinge by half a millimetre
tags: [accuracy]
params: {n: 100}
steps: 600
world: {sleep: false}
bodies:
  - {name: plank, for: {i: n}, position: [i + 0.5, 0], box: [1, 0.25], density: 20}
groups:
  - name: pin
    joints:
      - {name: left, type: hinge, b: plank.0, anchor: [0, 0]}
      - {name: middle, type: hinge, for: {i: 1..n - 1}, a: plank.(i-1), b: plank.i, anchor: [i, 0]}
      - {name: right, type: hinge, b: plank.(n-1), anchor: [n, 0]}
expect:
  - {at: 1.., joint: pin.*, error: ..0.0005}
golden: {every: 200}
