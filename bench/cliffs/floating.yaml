description: A thousand crates float in water, or with `--set water=0` fall into a pile
params: {water: 1, columns: 100, rows: 10}
steps: 300
world: {sleep: false}
bodies:
  - {name: basin, type: static, chain: [[-2, 60], [-2, -20*water], [1.3*columns + 1, -20*water], [1.3*columns + 1, 60]]}
  - name: sea
    for: {i: water}
    type: static
    position: [0.65*columns, -10]
    box: [1.3*columns + 10, 20]
    sensor: true
    field: {density: 2, drag: 2}
  - {name: crate, for: {x: columns, y: rows}, position: [1.3*x + 0.3*random(), 1.5*y + 1], angle: random(), box: [1, 1]}
expect:
  - {body: crate.*, y: -12*water..20, note: "none has sunk, or been thrown"}
  - {penetration: ..0.05}
