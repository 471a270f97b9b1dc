description: Each step creates 40 bodies above a floor and destroys the 40 oldest; 4,000 are alive at a time
params: {each: 40, life: 100, waves: 500}
steps: waves
world: {gravity: [0, -10]}
bodies:
  - {name: floor, type: static, position: [8*each, -1], box: [16*each + 200, 2]}
  - name: ball
    for: {wave: waves, k: each/2}
    from: wave + 1
    until: wave + 1 + life
    position: [32*k + (wave % 32)/2, 4]
    velocity: [random() - 0.5, -4]
    circle: 0.2
  - name: crate
    for: {wave: waves, k: each/2}
    from: wave + 1
    until: wave + 1 + life
    position: [32*k + 16 + (wave % 32)/2, 4]
    velocity: [random() - 0.5, -4]
    box: [0.35, 0.35]
expect:
  - {bodies: each*life + 1}
  - {body: ball.*, y: 0.1..5, note: "nothing fell through, or was thrown"}
  - {body: crate.*, y: 0.1..5, note: "nothing fell through, or was thrown"}
  - {at: waves - 20..waves, over: min, penetration: ..0.25}
