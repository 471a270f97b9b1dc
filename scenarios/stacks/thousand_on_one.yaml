description: A box carries another of 1,000 times its mass
tags: [accuracy]
steps: 600
world: {sleep: false}
bodies:
  - {name: floor, type: static, position: [0, -0.5], box: [8, 1]}
  - {name: light, position: [0, 0.5], box: [1, 1], mass: 1}
  - {name: heavy, position: [0.1, 1.5], box: [1, 1], mass: 1000}
expect:
  - {at: 60..600, body: [light, heavy], moved: ..0.002, note: "rigid boxes do not sink"}
golden: {every: 100}
