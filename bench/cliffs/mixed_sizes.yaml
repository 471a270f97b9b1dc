description: Boxes and discs from 0.1 m to 10 m across fall into one bin
params: {columns: 100, rows: 30}
steps: 400
world: {gravity: [0, -10]}
bodies:
  - name: bin
    type: static
    shapes:
      - {box: [64, 2], offset: [0, -1]}
      - {for: {side: 2}, box: [2, 80], offset: [62*side - 31, 40]}
  - {name: slab, for: {k: 2}, position: [30*k - 15, 5], box: [10, 10]}
  - {name: boulder, position: [0, 5], circle: 5}
  - {name: crate, for: {x: 28, y: 4}, position: [2*x - 27 + 0.3*y, 11 + 2*y], box: [1, 1]}
  - {name: chip, for: {x: columns, y: rows/2}, position: [56*(x + random()/2)/columns - 28, 19 + 0.6*y], box: [0.1, 0.1]}
  - {name: bead, for: {x: columns, y: rows/2}, position: [56*(x + random()/2)/columns - 28, 19.3 + 0.6*y], circle: 0.05}
expect:
  - {body: chip.*, x: 0 +- 30, y: 0.., note: "nothing left the bin"}
  - {body: bead.*, x: 0 +- 30, y: 0.., note: "nothing left the bin"}
  - {body: slab.*, y: 5 +- 0.1, note: "the slabs stay on the floor"}
  - {at: 380..400, over: min, penetration: ..0.1, note: "no grain is swallowed whole"}
