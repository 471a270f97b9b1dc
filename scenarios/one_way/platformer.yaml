description: A hero jumps up through ledges, collects coins, drops back through a ledge and runs for the flag
tags: [showpiece]
# A jump lasts 48 steps. It would peak 2.6 up after 30, and comes down on a ledge 2 up after 45.
params: {pace: 4, leap: 10.4, fall: 20.8}
steps: 420
world: {gravity: [0, -20]}
bodies:
  - name: level
    type: static
    tiles:
      rows: |
        #......................#
        #......................#
        #......................#
        #.........------.......#
        #......................#
        #......----............#
        #......................#
        #...---......-----.....#
        #......................#
        ########################
  - {name: hero, type: kinematic, position: [2, 1.605], capsule: [0.7, 1.2], character: {snap: 0.1}, color: "#f07f6c"}
  - {name: coin, for: {k: 4}, type: static, position: [5.5 + 3*k, "min(3.7 + 2*k, 7.7)"], circle: 0.25, sensor: true}
  - {name: flag, type: static, position: [21, 1], sensor: true, shapes: [{box: [0.08, 2.4], offset: [0, 1.2]}, {polygon: [[0, 2.4], [0, 1.7], [1, 2.05]]}]}
  - {name: crate, for: {k: 2}, position: [17.2, 3.4 + 0.8*k], box: [0.8, 0.8], color: "#e8c48a"}
script:
  - {for: {k: 3}, at: 11 + 50*k..60 + 50*k, body: hero, move: [pace*dt*0.95, (leap - fall*(step - 10.5 - 50*k)*dt)*dt]}
  - {at: 161..205, body: hero, move: [pace*dt, -0.02]}
  - {at: 215, body: hero, do: drop_through}
  - {at: 215..260, body: hero, move: [0, -fall*(step - 214.5)*dt*dt]}
  - {at: 270, body: hero, do: drop_through}
  - {at: 270..305, body: hero, move: [0, -fall*(step - 269.5)*dt*dt]}
  - {at: 306..400, body: hero, move: [pace*dt, -0.02]}
expect:
  - {for: {k: 3}, at: 60 + 50*k, body: hero, y: 3.6 + 2*k +- 0.01, grounded: true, note: "up through a ledge, and down on it"}
  - {at: 1..420, body: crate.*, moved: ..0.02, note: "a ledge holds a stack"}
  - {at: 260, body: hero, y: 3.6 +- 0.01, grounded: true, note: "it drops through the ledge that it stood on, and no other"}
  - {at: 305..420, body: hero, y: 1.6 +- 0.01, note: "nothing snags on the seams of the floor"}
  - {event: sensor_begin, a: coin.*, b: hero, count: 4}
  - {event: sensor_begin, a: flag, b: hero, count: 1..2, note: "the pole, and perhaps the cloth"}
golden: {images: [85]}
view: {center: [12, 5], height: 11.5, size: [840, 380]}
