description: Ten welded boxes stand out from a wall with under a millimetre of sag
tags: [accuracy]
params: {n: 10}
steps: 600
world: {gravity: [0, -10], sleep: false}
bodies:
  - {name: block, for: {i: n}, position: [i + 0.5, 0], box: [1, 1]}
joints:
  - {name: root, type: weld, b: block.0, anchor: [0, 0]}
  - {name: seam, type: weld, for: {i: 1..n - 1}, a: block.(i-1), b: block.i, anchor: [i, 0]}
expect:
  - {at: 1.., body: block.*, y: 0 +- 0.001}
  - {joint: root, force: 10*n +- 1%, torque: 10*n*n/2 +- 1%, note: "the whole weight, acting at the middle"}
golden: {every: 100}
