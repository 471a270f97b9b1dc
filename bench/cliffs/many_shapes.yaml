description: A motor turns one dynamic drum of 1,000 shapes, with 1,000 discs inside
params: {staves: 1000, side: 32, radius: 20}
steps: 400
world: {gravity: [0, -10]}
bodies:
  - name: drum
    density: 50
    shapes:
      - for: {k: staves}
        box: [1, 1.2*2*pi*radius/staves]
        offset: [radius*cos(2*pi*k/staves), radius*sin(2*pi*k/staves)]
        rotation: 2*pi*k/staves
  - {name: disc, for: {x: side, y: side}, position: [0.6*(x - side/2) + 0.1*random(), 0.6*(y - side/2) - 6], circle: 0.25}
joints:
  - {name: axle, type: hinge, b: drum, motor: {speed: 0.3, max_force: 1e9}}
expect:
  - {body: disc.*, relative_to: drum, distance: ..radius - 0.7, note: "nothing left the drum"}
  - {body: drum, spin: 0.3 +- 1%}
  - {joint: axle, error: ..0.005}
  - {penetration: ..0.1}
