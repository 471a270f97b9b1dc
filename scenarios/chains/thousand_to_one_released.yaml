description: A chain of twenty links with 1,000 times a link's mass at its end; one hangs, and one is released from level
tags: [accuracy]
params: {n: 20, g: 10, weight: 50, length: 0.5*n, drop: g*length*(weight + 0.05*n/2)}
steps: 1200
world: {gravity: [0, -g], sleep: false}
groups:
  - name: chain
    for: {hangs: 2}
    position: [14*hangs, 0]
    angle: -90deg*hangs
    collide: false
    bodies:
      - {name: link, for: {i: n}, position: [0.5*i + 0.25, 0], box: [0.5, 0.1]}
      - {name: ball, position: [length, 0], circle: 0.5, mass: weight}
    joints:
      - {name: top, type: hinge, b: link.0, anchor: [0, 0]}
      - {name: pin, type: hinge, for: {i: 1..n - 1}, a: link.(i-1), b: link.i, anchor: [0.5*i, 0]}
      - {name: end, type: hinge, a: link.(n-1), b: ball}
expect:
  - {at: 1.., joint: chain.*, error: ..0.0005, note: "no hinge opens"}
  - {at: 1.., energy: ..-drop + 0.005*drop, note: "it starts at -drop, which is all the hanging chain's, and nothing adds to it"}
golden: {every: 100, images: [60]}
