description: A block and tackle accelerates as its masses and its ratio say
params: {heavy: 1000, ratio: 2, hz: 60}
steps: hz
world: {gravity: [0, -10], dt: 1 / hz}
bodies:
  - {name: left, position: [-1, -50], box: [0.5, 0.5], mass: 1}
  - {name: right, position: [1, -50], box: [0.5, 0.5], mass: heavy}
joints:
  - {name: rope, type: pulley, a: left, b: right, anchor_a: [0, 0.25], anchor_b: [0, 0.25], ground_a: [-1, 0], ground_b: [1, 0], ratio: ratio}
expect:
  - {body: right, vy: 10 * (ratio - heavy) / (heavy + ratio * ratio) +- 0.01}
  - {joint: rope, force: 10 * heavy * ratio * (1 + ratio) / (heavy + ratio * ratio) +- 0.5%}
  - {at: 1.., joint: rope, error: ..0.001}
