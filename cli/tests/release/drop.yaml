params: {radius: 0.5, x: 0}
steps: 20
bodies:
  - {name: floor, type: static, box: [20, 1]}
  - {name: ball, position: [x, 3], circle: radius}
expect: [{body: ball, y: ..3}]
view: {size: [64, 40]}
