description: A wedge slides down a wall tip first, over a bend of half a degree, and stays on its side of the wall
steps: 120
golden: false
bodies:
  - {name: cave, type: static, chain: [[-4, 0], [-3.8, -1.47], [-3.42, -2.12], [-3.04, -2.78], [4, -1]], loop: true}
  - {name: wedge, position: [-2, -1.5], velocity: [-2.3, 3.5], spin: -1, mass: 50, polygon: [[0.4, -0.08], [-0.16, 0.2], [-0.26, -0.16]]}
expect:
  - {at: 1.., penetration: ..0.005}
  - {body: wedge, y: -2.78..}
