description: Heavy balls that are shot into pits of gravel add no energy, and throw no stone far faster than they came
params: {speed: 40, m: 50}
steps: 90
golden: false
groups:
  - name: pit
    for: {k: 4}
    position: [20*k, 0]
    bodies:
      - {name: walls, type: static, chain: [[0, 30], [0, 0], [9, 0], [9, 30]], loop: true}
      - name: stone
        for: {i: 40, j: 15}
        position: [0.15 + 0.22*i + 0.1*(j%2), 0.11 + 0.21*j]
        angle: 0.2*random()
        box: [0.13 + 0.03*random(), 0.16]
        mass: 0.3
      - {name: ball, position: [2, 5], circle: 0.7, mass: m, velocity: [speed/2, -speed]}
expect:
  - {at: 1.., kinetic_energy: ..4*m*(0.625*speed*speed + 50), note: "what the balls bring, and their fall"}
  - {at: 1.., body: pit.*.stone.*, speed: ..2.3*speed, note: "twice a ball's, as after an elastic blow"}
