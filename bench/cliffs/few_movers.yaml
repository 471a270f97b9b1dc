description: Ten balls roll across the top of a pile of 10,000 boxes that is awake and still
params: {columns: 500, rows: 20, movers: 10}
steps: 300
world: {gravity: [0, -10], sleep: false}
bodies:
  - {name: floor, type: static, position: [columns/2, -1], box: [columns + 4, 2]}
  - {name: crate, for: {x: columns, y: rows}, position: [x + 0.5*(y % 2), y + 0.5], box: [0.98, 1]}
  - {name: ball, for: {k: movers}, position: [5 + 0.8*k*columns/movers, rows + 1], velocity: [3, 0], spin: -3, circle: 1}
expect:
  - {body: crate.*.0, moved: ..0.02, note: "the pile stands"}
  - {for: {x: 2..columns - 3}, body: crate.x.(rows-1), moved: ..0.15, note: "and so does its top"}
  - {body: ball.*, y: rows + 1 +- 0.15, vx: 2..3.1, note: "the balls roll on"}
  - {penetration: ..0.02}
