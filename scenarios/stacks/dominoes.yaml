description: A flick runs up a row of ever larger dominoes, and fells one 64 times as heavy as the first
tags: [showpiece]
params: {last: 20, first_height: 0.5, growth: 3.5/(last*last)}
steps: 660
world: {gravity: [0, -10]}
bodies:
  - {name: table, type: static, position: [12, -0.5], box: [40, 1]}
  # Domino i is first_height + growth * i^2 tall, and the next stands 0.55 of that height away.
  - name: domino
    for: {i: 0..last}
    position: [0.55*(first_height*i + growth*(i - 1)*i*(2*i - 1)/6), (first_height + growth*i*i)/2]
    box: [(first_height + growth*i*i)/8, first_height + growth*i*i]
    density: 100
    friction: 0.2
    friction_combine: min
script:
  - {at: 30, body: domino.0, impulse: [0.8, 0], point: [0, 0.45]}
expect:
  - {at: 0, body: domino.(last), mass: 64*3.125 +- 0.01%, note: "8 times as tall and as thick as the first"}
  - {at: 1..150, body: domino.(last), moved: ..0.005, note: "the wave is nowhere near"}
  - {body: domino.(last), angle: -pi/2 +- 0.01, y: 0.25 +- 0.01, note: "it lies flat, half its thickness up"}
  - {for: {i: last}, body: domino.i, angle: -1.58..-1, note: "each lies flat, or on the next as roof tiles do"}
  - {kinetic_energy: ..0.01}
golden: {images: [270, 660]}
view: {center: [10, 2], height: 8, size: [840, 300]}
