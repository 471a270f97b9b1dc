description: 3,000 discs fall down a shaft 3 m wide and 1 km tall, bouncing from wall to wall
params: {rows: 1000}
steps: 400
world: {gravity: [0, -2]}
materials:
  rubber: {friction: 0.1, restitution: 0.3}
bodies:
  - name: shaft
    type: static
    shapes:
      - {box: [5, 2], offset: [0, -1]}
      - {for: {side: 2}, box: [1, rows + 20], offset: [4*side - 2, rows/2]}
  - name: disc
    for: {x: 3, y: rows}
    position: [x - 1, y + 0.5 + 0.2*random()]
    velocity: [6*random() - 3, 0]
    circle: 0.3
    material: rubber
expect:
  - {body: disc.*, x: 0 +- 1.3, y: 0.2..rows, note: "nothing left the shaft"}
  - {body: disc.*.(rows-1), y: rows - 0.5 - t*t +- 8, note: "the top is still falling"}
  - {at: 380..400, over: min, penetration: ..0.15}
