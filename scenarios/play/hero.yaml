description: Collect the coins. Left and Right walk, Up jumps, and Down drops through a ledge
tags: [showpiece]
params: {pace: 5, jump_height: 2.5, g: 24}
steps: 3s
world: {gravity: [0, -g]}
bodies:
  - name: level
    type: static
    tiles:
      rows: |
        #......................#
        #......................#
        #......................#
        #..........-----.......#
        #......................#
        #......----........##..#
        #......................#
        #...---......----......#
        #....................###
        ########################
  - {name: hero, type: kinematic, position: [2, 1.605], capsule: [0.7, 1.2], color: "#f07f6c",
     character: {snap: 0.1, pushes: true}}
  - {name: coin, for: {k: 5}, type: static, position: [5.5 + 3.6*k, 7.7 - abs(k - 2)*2 + floor(k/3)*(k - 3)*3],
     circle: 0.25, sensor: true}
  - {name: crate, for: {k: 2}, position: [10 + 1.5*k, 1.4], box: [0.8, 0.8], color: "#e8c48a"}
script:
  - {when: {key: left}, body: hero, walk: -pace}
  - {when: {key: right}, body: hero, walk: pace}
  - {when: [{key: up}, {body: hero, grounded: true}], body: hero, jump: sqrt(2*g*jump_height)}
  - {when: {key: down}, body: hero, do: drop_through}
  - {when: {event: sensor_begin, a: coin.*, b: hero}, body: event.a, do: destroy}
measure:
  - {name: coins, event: sensor_begin, a: coin.*, b: hero, of: count}
expect:
  - {at: 1.., body: hero, x: 1.3..22.7, y: 1.59.., note: however it is played it stays in the room}
view: {center: [12, 5], height: 11.5, size: [840, 380]}
