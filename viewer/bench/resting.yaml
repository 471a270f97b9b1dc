description: 10,010 boxes at rest but awake, in 182 pyramids. Their step is about the cheapest that so many can have
steps: 150
world: {sleep: false}
bodies:
  - {name: shelf, for: {shelf: 13}, type: static, segment: [[-1, 11*shelf], [154, 11*shelf]]}
  - name: crate
    for: {shelf: 13, place: 14, row: 10, col: 10 - row}
    position: [11*place + col + row/2, 11*shelf + row + 0.5]
    box: [1, 1]
