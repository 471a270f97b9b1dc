description: Ten gears, driven at one end and braked at the other, keep their ratio for a minute
params: {heavy: 1000, hz: 60}
steps: 60 * hz
world: {dt: 1 / hz}
bodies:
  - {for: {i: 0..9}, name: wheel, position: [1.3 * i, 0], circle: 0.6, mass: "if(i % 2, heavy, 1)"}
joints:
  - {name: drive, type: hinge, b: wheel.0, motor: {speed: 20}}
  - {for: {i: 1..8}, name: axle, type: hinge, b: wheel.i}
  - {name: brake, type: hinge, b: wheel.9, motor: {speed: 0, max_force: 500}}
  - {type: gear, couples: [drive, axle.1], ratio: -0.8}
  - {for: {i: 1..7}, type: gear, couples: [axle.i, axle.(i+1)], ratio: -0.8}
  - {name: last, type: gear, couples: [axle.8, brake], ratio: -0.8}
expect:
  - {joint: drive, angle: 1200 +- 0.05%, motor_force: 500 * 0.134217728 +- 0.5%, note: "the load, through the ratio"}
  - {joint: brake, angle: -1200 * 0.134217728 +- 0.05%, spin: -20 * 0.134217728 +- 0.01%}
  - {at: 2.., joint: last, error: ..0.001}
