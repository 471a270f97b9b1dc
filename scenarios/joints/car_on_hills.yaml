description: A pickup carries two barrels over rolling hills, at its wheels' rim speed
tags: [showpiece]
params: {wheel: 0.45, rate: 11}
steps: 720
world: {gravity: [0, -10]}
bodies:
  - name: hills
    type: static
    friction: 1
    chain:
      - [-12, 0]
      - {for: {i: 0..96}, point: [4 + i/2, 0.9*(1 - cos(i*pi/16))*(0.5 + i/128)]}
      - [80, 0]
  - {name: tree, for: {k: 6}, type: static, position: [4 + 8*(k + 0.5) - 4, 0.9*(1 - cos(k*pi))*(0.5 + k/8)], mask: 0, color: "#5f9e7a",
     shapes: [{box: [0.2, 0.8], offset: [0, 0.4]}, {polygon: [[-0.9, 0.8], [0.9, 0.8], [0, 2.6]]}, {polygon: [[-0.65, 1.9], [0.65, 1.9], [0, 3.3]]}]}
  - name: truck
    position: [0, 1]
    mass: 400
    color: "#f07f6c"
    shapes:
      - {box: [3.6, 0.3]}
      - {polygon: [[0.1, 0.15], [1.8, 0.15], [1.75, 0.5], [0.1, 0.55]], density: 0.4}
      - {polygon: [[0.1, 0.55], [1.2, 0.52], [0.85, 1], [0.1, 1]], density: 0.1}
      - {box: [0.1, 0.6], offset: [-1.75, 0.45]}
  - {name: tyre, for: {k: 2}, position: [2.4*k - 1.2, wheel], circle: wheel, mass: 25, friction: 1, color: "#c3cfe2"}
  - {name: barrel, for: {k: 2}, position: [0.75*k - 1.2, 1.45], circle: 0.3, mass: 25, angular_damping: 1, color: "#f6b352"}
joints:
  - name: strut
    for: {k: 2}
    type: wheel
    a: truck
    b: tyre.k
    limits: [-0.2, 0.25]
    spring: {stiffness: 20000, damping: 2000}
    motor: {speed: 0, max_force: 900}
script:
  - {at: 61..120, joint: strut.*, set: {motor: {speed: -rate*(step - 60)/60}}}
expect:
  - {at: 1..720, joint: strut.*, error: ..0.005}
  - {at: 150..720, body: truck, speed: rate*wheel +- 20%,
     note: "the tyres grip; riding 1 m above a road that curves by up to 0.17 a metre makes 17% either way"}
  - {at: 1..720, body: truck, angle: 0 +- 0.5, note: "the steepest slope is 0.38 rad"}
  - {at: 1..720, body: barrel.*, relative_to: truck, distance: ..1.7, note: "the load stays aboard"}
golden: {images: [385]}
view: {follow: truck, height: 9, size: [800, 380]}
