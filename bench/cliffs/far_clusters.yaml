description: Sixteen small piles of falling bodies, 2 km apart
params: {sites: 4, side: 16, apart: 2000}
steps: 400
world: {gravity: [0, -10], sleep: false}
groups:
  - name: site
    for: {east: sites, north: sites}
    position: [apart*(east - (sites - 1)/2), apart*(north - (sites - 1)/2)]
    bodies:
      - name: bin
        type: static
        shapes:
          - {box: [1.5*side + 4, 2], offset: [0, -1]}
          - {for: {k: 2}, box: [2, 4*side], offset: [(2*k - 1)*(0.75*side + 2), 2*side]}
      - {name: crate, for: {x: side, y: side/2}, position: [1.5*(x - side/2) + random()/3, 1 + 3*y], box: [1, 1]}
      - {name: ball, for: {x: side, y: side/2}, position: [1.5*(x - side/2) + 0.7, 2.5 + 3*y], circle: 0.5}
expect:
  - for: {east: sites, north: sites}
    body: site.east.north.*
    relative_to: site.east.north.bin
    x: 0 +- 0.75*side + 1
    y: 0..side
    note: each pile settles in its own bin
  - {penetration: ..0.05}
