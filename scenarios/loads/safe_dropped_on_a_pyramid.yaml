description: A safe of 700 kg is dropped on a pyramid of 1 kg crates, which stands
# The crates lie flat on each other, so the blow has nothing sideways in it.
params: {rows: 8, mass: 700, drop: 0.8}
steps: 150
bodies:
  - {name: floor, type: static, position: [0, -0.5], box: [100, 1]}
  - {name: crate, for: {row: rows - 1, col: rows - row}, position: [col + row/2, row + 0.5], box: [1, 1], mass: 1}
  - {name: safe, position: [(rows - 1)/2, rows - 0.25 + drop], box: [1.5, 1.5], mass: mass}
expect:
  - {at: 1.., penetration: ..0.02}
  - {body: crate.*.*, moved: ..0.02}
  - {body: safe, y: rows - 0.25 +- 0.005, asleep: true}
