description: Six 1 kg beads on 50-unit links under a gravity of 1200 stretch no link by 0.01%
tags: [accuracy]
steps: 600
world: {gravity: [0, -1200], sleep: false}
bodies:
  - {name: bead, for: {i: 1..6}, position: [0, -50*i], circle: 10, mass: 1}
groups:
  - name: link
    joints:
      - {name: top, type: distance, b: bead.1}
      - {name: below, type: distance, for: {i: 1..5}, a: bead.i, b: bead.(i+1)}
expect:
  - {at: 1..600, joint: link.*, length: 50 +- 0.01%, note: "links are rigid"}
golden: {every: 100}
