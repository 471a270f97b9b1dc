description: A ram extends to its limit and holds when it is turned off, and an idle one swings as a rod does
params: {mass: 1000, hz: 60}
steps: 10 * hz
world: {gravity: [0, -10], dt: 1 / hz, sleep: false}
bodies:
  - {name: deck, position: [0, 1], box: [1, 0.2], mass: mass}
  - {name: bob, position: [8, 0], circle: 0.2, mass: mass}
  - {name: swing, position: [18, 0], circle: 0.2, mass: mass}
joints:
  - {type: slider, b: deck, axis: [0, 1]}
  - {name: ram, type: distance, b: deck, anchor_a: [0, 0], limits: [1, 3], motor: {speed: 1}}
  - {name: rod, type: distance, b: bob, anchor_a: [5, 0], motor: {speed: 0}}
  - {name: line, type: rope, b: swing, anchor_a: [15, 0], motor: {speed: 0}}
script:
  - {at: 4 * hz, joint: ram, set: {motor: false, limits: false}}
expect:
  - {at: hz, body: deck, y: 2 +- 0.005, vy: 1 +- 0.002}
  - {at: "3 * hz..", body: deck, y: 3 +- 0.003}
  - {at: 1.., joint: [rod, line], length: 3 +- 0.005}
  - {energy: 30 * mass +- 0.6 * mass, note: "1% of the two swings"}
