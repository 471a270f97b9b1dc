description: Rods 100 times as long as they are thick fall aslant, so each one's bounds cover most of its stack
params: {columns: 40, rows: 25}
steps: 400
world: {gravity: [0, -10]}
bodies:
  - name: bin
    type: static
    shapes:
      - {box: [8*columns + 8, 2], offset: [4*columns - 4, -1]}
      - {for: {side: 2}, box: [2, 2*rows], offset: [side*(8*columns + 4) - 6, rows]}
  - name: rod
    for: {x: columns, y: rows}
    position: [8*x + 0.2*random(), 2.5 + 0.2*y]
    angle: (1 - 2*(x % 2))*35deg
    box: [8, 0.08]
expect:
  - {body: rod.*, x: -5..8*columns - 3, y: 0.., note: "nothing left the bin"}
  - {energy: ..10*0.64*columns*rows*(2.5 + 0.1*rows)/2, note: "the pile has lost over half of its height"}
  - {at: 380..400, over: min, penetration: ..0.08, note: "no rod lies through another"}
