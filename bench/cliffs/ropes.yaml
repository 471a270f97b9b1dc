description: 300 ropes of 20 links, each with a weight five times a link's, swing down from level
params: {ropes: 300, links: 20}
steps: 400
world: {gravity: [0, -10]}
groups:
  - name: rope
    for: {n: ropes}
    position: [(links + 4)*(n % 20), (links + 4)*floor(n/20)]
    bodies:
      - {name: link, for: {k: links}, position: [0.5*k + 0.25, 0], capsule: [0.6, 0.1], mass: 1}
      - {name: weight, position: [0.5*links + 0.3, 0], circle: 0.3, mass: 5}
    joints:
      - {name: hook, type: hinge, b: link.0, anchor: [0, 0]}
      - {name: pin, type: hinge, for: {k: links - 1}, a: link.k, b: link.(k+1), anchor: [0.5*k + 0.5, 0]}
      - {name: knot, type: hinge, a: link.(links-1), b: weight, anchor: [0.5*links, 0]}
expect:
  - {joint: rope.*, error: ..0.02, note: "the ropes hold together"}
  - {body: rope.0.weight, y: -0.5*links - 0.5..0.5, note: "neither stretched nor higher than it began"}
  - {awake: ropes*(links + 1)}
