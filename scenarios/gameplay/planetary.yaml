description: A rack turns a wheel on a free cart, through a gear of four bodies that does no work
params: {heavy: 1000, hz: 60}
steps: 10 * hz
world: {gravity: [0, 0], dt: 1 / hz}
bodies:
  - {name: cart, box: [1, 1], mass: 1, inertia: 1, spin: 2}
  - {name: rack, position: [0, 2], circle: 0.2, mass: 1, inertia: 1, velocity: [-4, 0], spin: 2}
  - {name: frame, position: [9, 0], circle: 0.5, mass: heavy, inertia: heavy}
  - {name: wheel, position: [9, 0], circle: 0.4, mass: 1, inertia: 1}
joints:
  - {name: rail, type: slider, a: cart, b: rack, axis: [0, 1]}
  - {name: axle, type: hinge, a: frame, b: wheel}
  - {name: mesh, type: gear, couples: [axle, rail], ratio: 0.5}
expect:
  - {at: 1.., energy: 12 +- 0.5%}
  - {at: 1.., joint: mesh, error: ..0.001}
  - {joint: axle, angle: 10..}
