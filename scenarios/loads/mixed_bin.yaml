description: Two hundred boxes of 1 to 100 kg fill a bin, and none is crushed into another
steps: 300
golden: false
bodies:
  - {name: bin, type: static, chain: [[0, 20], [0, 0], [12.4, 0], [12.4, 20]]}
  - name: box
    for: {i: 15, j: 14}
    position: [0.6 + 0.8*i + 0.05*random(), 0.6 + 0.8*j]
    angle: random()
    box: [0.35 + 0.2*random(), 0.35 + 0.2*random()]
    mass: 1 + 99*random()*random()*random()
expect:
  - {at: 150.., penetration: ..0.02}
