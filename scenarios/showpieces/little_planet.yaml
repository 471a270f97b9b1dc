description: A rover circles a little planet, on which towers stand every way up, under a moon
params: {radius: 6, g: 10, orbit: 12}
steps: 13s
world: {gravity: [0, 0]}
layers: [main, town]
view: {center: [0, 0], height: 28}
golden: {images: [780]}
bodies:
  - name: planet
    type: static
    color: "#5fae7b"
    shapes:
      - {circle: radius, friction: 1}
      - {circle: 13.5, sensor: true, field: {attraction: g * radius * radius}}
  - {name: moon, position: [orbit, 0], velocity: [0, radius * sqrt(g / orbit)], circle: 0.6, color: "#d8dbe2"}
  - {name: chassis, position: [0, radius + 0.75], box: [1.8, 0.4], radius: 0.05, mass: 6, mask: main, color: red}
  - {name: wheel, for: {i: 2}, position: [1.4*i - 0.7, radius + 0.32], circle: 0.35, mass: 1, friction: 1, mask: main}
groups:
  - name: tower
    for: {k: 5}
    angle: 72deg * k + 36deg
    bodies:
      - {name: block, for: {i: 2 + k % 3}, position: [0, radius + 0.35 + 0.7*i], box: [1.3 - 0.25*i, 0.7], layer: town}
joints:
  - name: axle
    for: {i: 2}
    type: wheel
    a: chassis
    b: wheel.i
    spring: {hertz: 5, damping_ratio: 0.8}
    motor: {speed: -10, max_force: 8}
expect:
  - {at: 1.., body: moon, relative_to: planet, distance: orbit +- 0.03}
  - {at: 1.., body: chassis, relative_to: planet, distance: radius + 0.7 +- 0.1, note: it holds the ground even upside down}
  - {ever: true, body: chassis, y: ..-radius}
  - {body: tower.*, moved: ..0.02, asleep: true}
