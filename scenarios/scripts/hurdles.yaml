description: A character runs at a steady speed, and jumps whenever a ray finds a hurdle ahead of it
params: {speed: 3, leap: 5, g: 10}
steps: 4s
world: {gravity: [0, -g]}
bodies:
  - {name: floor, type: static, position: [6, -0.5], box: [16, 1]}
  - {name: hurdle, for: {x: [3, 8]}, type: static, position: [x, 0.3], box: [0.2, 0.6]}
  - {name: runner, type: kinematic, position: [0, 0.5], box: [0.5, 1]}
script:
  - {at: 1.., body: runner, walk: speed}
  - when:
      - {ray: {from: [speed*t + 0.3, 0.3], to: [speed*t + 1.5, 0.3]}, hit: hurdle.*}
      - {body: runner, grounded: true}
    body: runner
    jump: leap
measure:
  - {name: height, body: runner, of: y, over: max}
expect:
  - {at: 1.., body: runner, x: speed*t +- 0.001, note: no hurdle slows it}
  - {at: 1.., over: max, body: runner, y: 0.5 + leap*leap/(2*g) +- 0.01, note: "a jump rises by v^2 / 2g"}
  - {body: runner, y: 0.5 +- 0.01, grounded: true}
