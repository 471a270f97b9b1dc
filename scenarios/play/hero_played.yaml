description: The hero, with its keys pressed by `keys`. It jumps to a ledge for a coin, and drops through
include: hero.yaml
keys: {right: 1..42, up: 10, down: 100}
expect:
  - {at: 1.., over: max, body: hero, y: 1.6 + jump_height +- 0.02}
  - {at: 90, body: hero, x: 2 + pace*42*dt +- 0.01, y: 3.6 +- 0.02, grounded: true}
  - {body: coin.0, exists: false}
  - {body: hero, y: 1.6 +- 0.02, grounded: true}
