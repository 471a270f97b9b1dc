description: Triangles slide tip first into a shallow and a sharp hollow of a chain, and stay on their side of it
steps: 120
bodies:
  - {name: shallow, type: static, chain: [[-3.4, -2.7], [-2.39, -3.4], [-0.3, -4.3], [4, -1]]}
  - {name: first, position: [-2, -2], velocity: [-16.5, -17.6], spin: -0.9, mass: 0.5, polygon: [[0.233, -0.09], [-0.12, 0.18], [-0.16, -0.162]]}
  - {name: sharp, type: static, position: [10, 0], chain: [[-2, 1.3], [0, 0], [2, 1.3]]}
  - {name: second, position: [11, 0.65], angle: "atan2(1.3, 2)", polygon: [[-0.4, 0], [0.3, 0], [-0.1, 0.3]], friction: 0.2}
expect:
  - {at: 1.., penetration: ..0.02}
  - {body: first, y: -4.3..}
  - {body: second, y: 0..}
