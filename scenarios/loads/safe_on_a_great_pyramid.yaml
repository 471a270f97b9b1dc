description: A pyramid of 464 crates of 1 kg bears a safe of 1,000 kg about as firmly as it bears itself
# With a crate in place of the safe, the top sinks by 6 cm.
params: {rows: 30, m: 1000}
steps: 600
golden: false
bodies:
  - {name: floor, type: static, position: [0, -0.5], box: [100, 1]}
  - {name: crate, for: {row: rows - 1, col: rows - row}, position: [col + row/2, row + 0.5], box: [1, 1], mass: 1}
  - {name: safe, position: [(rows - 1)/2, rows - 0.5], box: [1, 1], mass: m}
expect:
  - {at: 1.., body: safe, moved: ..0.1}
  - {at: 60.., penetration: ..0.005}
  - {awake: 0}
