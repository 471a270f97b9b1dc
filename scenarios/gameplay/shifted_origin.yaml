description: The origin shifts under a sleeping stack and a swinging pendulum
steps: 3s
bodies:
  - {name: floor, type: static, position: [500, -0.5], box: [20, 1]}
  - {name: crate, for: {i: 3}, position: [500, i + 0.5], box: [1, 1]}
  - {name: bob, position: [507, 5], circle: 0.2}
joints:
  - {name: rod, type: distance, b: bob, anchor_a: [505, 5]}
script:
  - {at: 2s, shift_origin: [500, 0]}
expect:
  - {at: 2s.., body: crate.*, x: 0 +- 0.001, asleep: true}
  - {at: 1.., joint: rod, error: ..0.002}
  - {at: 2s.., body: bob, x: 3..7.01}
  - {event: contact_end, count: 0}
