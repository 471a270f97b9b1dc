description: Nothing here is solved, so every simulation version gives the same run
world: {gravity: [0, 0]}
steps: 20
bodies:
  - {name: wall, type: static, position: [500, 0], box: [1, 1]}
  - {name: lift, type: kinematic, position: [0, 0], box: [2, 0.5], velocity: [0, 1.5]}
  - {name: puck, position: [-3, 1], circle: 0.5, velocity: [-3, 0]}
view: {center: [-2, 0], height: 6, size: [96, 60]}
