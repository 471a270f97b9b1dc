description: One dynamic deck on two posts carries 1,000 boxes side by side, and 1,000 more on those
params: {boxes: 1000}
steps: 400
world: {gravity: [0, -10], sleep: false}
bodies:
  - {name: post, type: static, for: {k: 2}, position: [(2*k - 1)*0.1*boxes, -3], box: [4, 2]}
  - {name: deck, position: [0, -1], box: [0.3*boxes + 1, 2]}
  - {name: crate, for: {x: boxes, y: 2}, position: [0.3*(x - boxes/2), 0.1 + 0.25*y], box: [0.2, 0.2]}
expect:
  - {body: deck, moved: ..0.02, angle: 0 +- 0.001}
  - {for: {y: 2}, body: crate.*.y, y: 0.1 + 0.2*y +- 0.03, speed: ..0.01, note: "every box rests in its place"}
  - {penetration: ..0.01}
