description: A shot at a paddle meets the inertia of all that is geared to it, and spins the last wheel through turns a step
params: {heavy: 10, hz: 60}
steps: hz
world: {gravity: [0, 0], dt: 1 / hz}
bodies:
  - {name: paddle, box: [0.1, 3], mass: 1, inertia: 1, friction: 0}
  - {name: wheel, position: [0, -9], circle: 0.5, mass: heavy, inertia: heavy / 8}
  - {name: rotor, position: [0, -12], circle: 0.1, mass: 1, inertia: heavy / 7200}
  - {name: shot, position: [-5, 1], velocity: [100, 0], circle: 0.05, mass: (1 + heavy) / 9, bullet: true, restitution: 1, friction: 0}
joints:
  - {name: first, type: hinge, b: paddle}
  - {name: second, type: hinge, b: wheel}
  - {name: third, type: hinge, b: rotor}
  - {name: mesh, type: gear, couples: [first, second], ratio: -2}
  - {name: step_up, type: gear, couples: [second, third], ratio: -30}
expect:
  - {body: shot, vx: -80 +- 1%, note: "at an arm of 1 the train weighs 1 + heavy, which is 9 times the shot"}
  - {body: paddle, spin: -20 +- 1%}
  - {body: rotor, spin: -1200 +- 1%}
  - {at: 1.., joint: [mesh, step_up], error: ..0.002}
