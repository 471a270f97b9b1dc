description: 400 cars with sprung, driven wheels follow each other over rolling roads
params: {roads: 10, cars: 40}
steps: 500
world: {gravity: [0, -10]}
groups:
  - name: lane
    for: {road: roads}
    position: [0, 10*road]
    bodies:
      - name: road
        type: static
        chain: [{for: {k: 8*cars + 60}, point: [k - 5, 0.15*sin(0.5*k)]}]
        friction: 0.9
    groups:
      - name: car
        for: {n: cars}
        position: [8*n, 0.2]
        bodies:
          - {name: chassis, position: [0, 1], box: [3, 0.5], mass: 100}
          - {name: tyre, for: {k: 2}, position: [2*k - 1, 0.4], circle: 0.4, mass: 10, friction: 0.9}
        joints:
          - name: strut
            for: {k: 2}
            type: wheel
            a: chassis
            b: tyre.k
            limits: [-0.25, 0.25]
            spring: {stiffness: 5000, damping: 700}
            motor: {speed: -10, max_force: 100}
expect:
  - {body: lane.*.car.*.chassis, vx: 4 +- 15%, angle: 0 +- 0.2, moved: 28..34, note: "10 rad/s on a radius of 0.4"}
  - {joint: lane.*.car.*.strut.*, error: ..0.005}
