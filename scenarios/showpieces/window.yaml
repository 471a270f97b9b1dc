description: A pebble bounces off a window, and a brick goes through it and leaves shards
steps: 4s
view: {center: [0, 2.4], height: 8}
golden: {images: [95, 240]}
bodies:
  - {name: floor, type: static, position: [0, -0.5], box: [30, 1]}
  - {name: sill, type: static, position: [0, 0.6], box: [0.4, 1.2]}
  - {name: lintel, type: static, position: [0, 4.6], box: [0.4, 2]}
  - {name: pane, type: static, position: [0, 2.4], box: [0.06, 2.4], break_impulse: 6, hit_events: true, color: "#9fe3f0"}
  - {name: pebble, position: [-4, 2], velocity: [8, 3.5], circle: 0.1, mass: 0.1, restitution: 0.3, rolling_resistance: 0.3}
  - {name: brick, from: 1s, position: [-3.3, 1.9], velocity: [8, 3.5], spin: -2, box: [0.4, 0.2], mass: 2, color: "#c8623f"}
  - name: shard
    for: {i: 12}
    position: [0, 1.3 + 0.2*i]
    polygon: [[-0.03, -0.09], [0.04, -0.05], [0, 0.09]]
    velocity: [3.5 - 0.45*abs(i - 6) + random(), random() - 0.5]
    spin: 20*random() - 10
    mass: 0.01
    color: "#9fe3f0"
script:
  - {when: {event: shape_break, a: pane}, for: {i: 12}, body: shard.i, do: spawn}
  - {when: {event: shape_break, a: pane}, body: pane, do: destroy}
expect:
  - {event: contact_hit, a: pane, b: pebble, count: 1, impulse: 0.1 * 8 * 1.3 +- 5%}
  - {event: shape_break, a: pane, b: brick, count: 1, impulse: 6 +- 1%}
  - {at: 100, body: brick, vx: 8 - 6/2 +- 0.2, note: the pane takes only what it can bear}
  - {body: pebble, x: ..0, asleep: true}
  - {body: shard.*, y: ..1.3, exists: true}
