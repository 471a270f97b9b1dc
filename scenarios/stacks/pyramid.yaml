description: A pyramid stands still, then loses a corner
tags: [showpiece]
params: {rows: 10}
steps: 600
bodies:
  - {name: floor, type: static, position: [0, -0.5], box: [100, 1]}
  - name: crate
    for: {row: rows, col: rows - row}
    position: [col + row/2, row + 0.5]
    box: [1, 1]
script:
  - {at: 300, body: crate.0.0, do: destroy}
expect:
  - {at: 299, body: crate.(rows-1).0, y: rows - 0.5 +- 0.02, asleep: true}
  - {at: 1..299, body: crate.*, moved: ..0.03}
  - {body: crate.0.*, y: 0.5 +- 0.01, note: the rest of the bottom row carries the load}
golden: {images: [299, 600]}
