description: Three pistons run in grooves, driven by cranks a third of a turn apart
tags: [showpiece]
params: {throw: 0.7, rod: 2.2, rate: pi}
steps: 240
world: {gravity: [0, -10]}
groups:
  - name: cylinder
    for: {k: 3}
    position: [2.8*(k - 1), 0]
    collide: false
    bodies:
      - name: walls
        type: static
        shapes: [{for: {side: 2}, box: [0.16, 2.7], offset: [1.3*side - 0.65, 2.25]}, {box: [1.46, 0.16], offset: [0, 3.68]}]
      - name: crank
        angle: 2*pi*k/3
        spin: rate
        color: "#5cb8f2"
        circle: 0.95
      - name: piston
        position: [0, throw*sin(2*pi*k/3) + sqrt(rod*rod - throw*throw*cos(2*pi*k/3)*cos(2*pi*k/3))]
        fixed_rotation: true
        box: [1, 0.7]
        radius: 0.04
        color: "#f6b352"
    joints:
      - {name: shaft, type: hinge, b: crank, motor: {speed: rate, max_force: 10000}}
      - {name: rod, type: distance, a: crank, b: piston, anchor_a: [throw, 0]}
      - {name: bore, type: groove, b: piston, groove: [[0, rod - throw - 0.1], [0, rod + throw + 0.1]]}
expect:
  - for: {k: 3}
    at: 1..240
    body: cylinder.k.piston
    x: 2.8*(k - 1) +- 0.002
    y: throw*sin(rate*t + 2*pi*k/3) + sqrt(rod*rod - throw*throw*cos(rate*t + 2*pi*k/3)*cos(rate*t + 2*pi*k/3)) +- 0.01
    note: the slider-crank equation
  - {at: 1..240, joint: cylinder.*, error: ..0.005}
golden: {images: [200]}
view: {center: [0, 1.35], height: 5.8}
