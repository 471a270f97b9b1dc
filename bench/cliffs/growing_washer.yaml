description: The washer, with a drum that grows with its load so that it is always as full; sweep `side` to see scaling
params: {side: 60, radius: 16*side/90, staves: floor(0.4*side)}
steps: 400
world: {gravity: [0, -10]}
bodies:
  - name: drum
    type: kinematic
    spin: 7/radius
    shapes:
      - for: {k: staves}
        box: [2, 2*(radius + 2)*tan(pi/staves)]
        offset: [(radius + 1)*cos(2*pi*k/staves), (radius + 1)*sin(2*pi*k/staves)]
        rotation: 2*pi*k/staves
      - for: {k: 4}
        box: [radius/8, radius/6]
        offset: [15/16*radius*cos(k*pi/2), 15/16*radius*sin(k*pi/2)]
        rotation: k*pi/2
  - {name: crate, for: {y: side, x: side}, position: [0.21*x - 0.11*side, 0.21*y - 0.11*side], box: [0.2, 0.2]}
expect:
  - {body: crate.*, relative_to: drum, distance: ..radius/cos(pi/staves), note: "nothing left the drum"}
  - {penetration: ..0.2, awake: side*side, note: "no box is swallowed whole"}
