description: A light body that is locked in y is a floor to a heavy load, a fast blow and a bullet
params: {heavy: 1000, hz: 60}
steps: 2 * hz
world: {dt: 1 / hz}
bodies:
  - {name: shelf, box: [12, 0.4], mass: 1, lock_y: true, fixed_rotation: true, friction: 0}
  - {name: safe, position: [-3, 3], box: [1, 1], mass: heavy, friction: 0}
  - {name: ball, position: [0, 5], velocity: [0, -40], circle: 0.25, mass: heavy, restitution: 0.5, gravity_scale: 0, friction: 0}
  - {name: shot, position: [3, 20], velocity: [0, -200], circle: 0.05, mass: heavy, bullet: true, restitution: 0.5, gravity_scale: 0, friction: 0}
expect:
  - {at: 1.., body: shelf, y: 0 +- 0, vy: 0 +- 0}
  - {at: 1.., body: safe, y: 0.69..}
  - {body: safe, y: 0.7 +- 0.003}
  - {body: ball, vy: 20 +- 1%}
  - {body: shot, vy: 100 +- 1%}
