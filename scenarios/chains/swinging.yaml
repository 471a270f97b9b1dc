description: A chain of twenty equal links, released from level, gains no energy and loses no more than half in 20 s
tags: [accuracy]
params: {n: 20, g: 10, weight: 0.05, drop: g*0.5*n*(weight + 0.05*n/2)}
steps: 1200
world: {gravity: [0, -g], sleep: false}
groups:
  - name: chain
    collide: false
    bodies:
      - {name: link, for: {i: n}, position: [0.5*i + 0.25, 0], box: [0.5, 0.1]}
      - {name: ball, position: [0.5*n, 0], circle: 0.25, mass: weight}
    joints:
      - {name: top, type: hinge, b: link.0, anchor: [0, 0]}
      - {name: pin, type: hinge, for: {i: 1..n - 1}, a: link.(i-1), b: link.i, anchor: [0.5*i, 0]}
      - {name: end, type: hinge, a: link.(n-1), b: ball}
expect:
  - {at: 1.., energy: -0.51*drop..0.005*drop, note: "`drop` is the energy of the fall from level to hanging at rest"}
golden: {every: 100, images: [100]}
