description: The world of examples/walkers.py, for Box2D to step from C
steps: 300
world: {sleep: false}
bodies:
  - {name: floor, for: {f: 64}, type: static, position: [0, 6*f - 0.5], box: [868, 1]}
groups:
  - name: w
    for: {f: 64, p: 64}
    position: [12*p - 378, 6*f]
    collide: false
    bodies:
      - {name: hull, position: [0, 2.1], box: [1.5, 0.4]}
      - {name: leg, for: {l: 2, k: 2}, position: [0.8*l - 0.4, 1.5 - k], box: [0.2, 1]}
    joints:
      - {name: hip, for: {l: 2}, type: hinge, a: hull, b: leg.(l).0, anchor: [0.8*l - 0.4, 2], limits: [-1, 1], motor: {speed: 0, max_force: 5}}
      - {name: knee, for: {l: 2}, type: hinge, a: leg.(l).0, b: leg.(l).1, anchor: [0.8*l - 0.4, 1], limits: [-1, 1], motor: {speed: 0, max_force: 5}}
script:
  - {at: 1.., every: 6, joint: w.*, set: {motor: {speed: 8*random() - 4}}}
