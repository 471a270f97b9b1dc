description: Bins of a few hundred boxes and balls, which land as tall columns before they slump into heaps
params: {bins: 3, columns: 10, rows: 30}
steps: 360
groups:
  - name: bin
    for: {k: bins}
    position: [(1.2*columns + 10)*k, 0]
    bodies:
      - {name: floor, type: static, position: [0.6*columns, -0.5], box: [1.2*columns + 4, 1]}
      - {name: wall, for: {side: 2}, type: static, position: [(1.2*columns + 2)*side - 1.4, rows], box: [1, 2*rows]}
      - {name: box, for: {i: columns/2, j: rows}, position: [2.4*i + 1.2*(j%2) + 0.2*random(), 1 + 1.2*j], box: [1, 1]}
      - {name: ball, for: {i: columns/2, j: rows}, position: [2.4*i + 1.2 - 1.2*(j%2) + 0.2*random(), 1 + 1.2*j], circle: 0.5}
expect:
  - {penetration: ..0.1}
