description: A truck of half a tonne drives over 480 stones of 300 g, and presses none of them into another
params: {rows: 6, m: 500}
steps: 360
golden: false
bodies:
  - {name: pit, type: static, chain: [[0, 10], [0, 0], [17.8, 0], [17.8, 10]]}
  - name: stone
    for: {i: 80, j: rows}
    position: [0.15 + 0.22*i + 0.1*(j%2), 0.11 + 0.21*j]
    box: [0.16 + 0.02*random(), 0.18]
    mass: 0.3
  - {name: truck, position: [3, 0.21*rows + 1.3], box: [3, 0.5], mass: m}
  - {name: wheel, for: {k: 2}, position: [2 + 2*k, 0.21*rows + 0.6], circle: 0.5, mass: 20, friction: 1}
joints:
  - {name: axle, for: {k: 2}, type: hinge, a: truck, b: wheel.k, anchor: [2 + 2*k, 0.21*rows + 0.6], motor: {speed: -2, max_force: 3000}}
expect:
  - {at: 60.., penetration: ..0.02}
  - {body: truck, x: 9 +- 1, note: "its rims move at 1 m/s"}
