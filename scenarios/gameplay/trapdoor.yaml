description: One crate's contact with a shelf is switched off until they part, and another's is given less friction
steps: 2s
world: {gravity: [0, -10]}
bodies:
  - {name: shelf, type: static, position: [0, -0.1], box: [40, 0.2]}
  - {name: faller, position: [-3, 0.5], box: [1, 1]}
  - {name: skidder, position: [0, 0.5], velocity: [4, 0], box: [1, 1]}
script:
  - {at: 1, body: skidder, contact: {with: shelf, friction: 0.1}}
  - {at: 0.5s, body: faller, contact: {with: shelf, enabled: false}}
  - {at: 1.5s, body: faller, set: {velocity: [0, 20]}}
expect:
  - {body: skidder, vx: 2 +- 0.02}
  - {at: 1.5s.., body: faller, y: ..-0.69, note: "they have parted, so the shelf stops it from below"}
  - {event: contact_begin, a: faller, count: 2}
