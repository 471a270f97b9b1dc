description: Twenty-one like rigs and stacks, with unlike masses and drives, hold as they would alone
tags: [accuracy]
steps: 240
bodies:
  - {name: floor, type: static, position: [90, -8.5], box: [200, 1]}
groups:
  - name: rig
    for: {n: 21}
    position: [9*n, 0]
    bodies:
      - {name: link, for: {k: 5}, position: [k + 0.5, 0], capsule: [0.9, 0.2], mass: 1 + 20*random()*k}
      - {name: crate, for: {k: 2}, position: [-2, k - 7.5], box: [1, 1], mass: 1 + 100*k*random(), can_sleep: false}
    joints:
      - {name: rod, type: distance, b: link.0, anchor_a: [0, 1]}
      - {name: pin, type: hinge, for: {k: 3}, a: link.k, b: link.(k+1), anchor: [k + 1, 0]}
      - {name: rail, type: slider, a: link.3, b: link.4, limits: [-0.2, 0.5]}
script:
  - {at: 20, for: {n: 7}, joint: rig.(3*n).pin.1, set: {limits: [-0.3, 0.3], motor: {speed: 1, max_force: 30}}}
expect:
  - {at: 1.., joint: rig.*.pin.*, error: ..0.002, note: "the hinges are rigid"}
  - {body: rig.*.crate.*, moved: ..0.002, note: "the chains swing clear of the stacks"}
golden: {every: 120}
view: {center: [14, -3], height: 24}
