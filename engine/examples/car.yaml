description: A car to tune here, and to save for road.c with `--set track=0 --steps 0`
params: {track: 1, hertz: 6, damping: 2}
steps: 5s
view: {follow: chassis, height: 8}
bodies:
  - {name: track, for: {i: track}, type: static, friction: 1, chain: [{for: {x: -5..100}, point: [x, 0.3 * (1 - cos(x/4))]}]}
  - name: chassis
    position: [0, 0.95]
    polygon: [[-1.8, -0.25], [1.8, -0.25], [1.8, 0.05], [0.6, 0.55], [-1.2, 0.55], [-1.8, 0.15]]
    mass: 600
    center_of_mass: [0.1, -0.3]
  - {name: wheel, for: {i: 2}, position: [2.4*i - 1.2, 0.45], circle: 0.4, mass: 30, friction: 1.2}
joints:
  - name: axle
    for: {i: 2}
    type: wheel
    a: chassis
    b: wheel.i
    spring: {hertz: hertz, damping_ratio: damping}
    limits: [-0.25, 0.25]
    motor: {speed: -40, max_force: 700}
expect:
  - {at: 1.., body: chassis, angle: -0.25..0.25}
  - {body: chassis, vx: 16 +- 1}
