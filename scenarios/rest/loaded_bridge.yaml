description: A straight bridge of light planks comes to rest under two heavy crates
params: {planks: 12, m: 1000}
steps: 2400
golden: false
layers: [main, rig]
bodies:
  - {name: plank, for: {i: planks}, position: [0.8*(i + 0.5), 0], capsule: [0.96, 0.16], mass: 1.5, layer: rig, mask: main}
  - {name: crate, for: {k: 2}, position: [0.4*planks + 0.7*k - 0.35, 0.6], box: [0.6, 0.6], mass: m - 0.7*m*k}
joints:
  - {name: pin, for: {i: 1..planks - 1}, type: hinge, a: plank.(i-1), b: plank.i, anchor: [0.8*i, 0]}
  - {name: post, for: {side: 2}, type: hinge, b: plank.(side*(planks-1)), anchor: [0.8*planks*side, 0]}
expect:
  - {awake: 0}
