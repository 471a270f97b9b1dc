description: A two-tonne ball on a chain of 10 kg links swings through a tower
tags: [showpiece]
params: {links: 12, link_length: 0.6, hook: 10.6, swing: 65deg, reach: links*link_length + 0.8}
steps: 300
world: {gravity: [0, -10]}
bodies:
  - {name: ground, type: static, position: [5, -0.5], box: [80, 1]}
  - name: crane
    type: static
    shapes:
      - {segment: [[-10.5, 0.2], [-10.5, hook + 1]], radius: 0.2}
      - {segment: [[-12, hook + 0.35], [0.4, hook + 0.35]], radius: 0.15}
      - {segment: [[-10.5, hook - 2.2], [-7.5, hook + 0.35]], radius: 0.1}
      - {box: [1.4, 1.2], offset: [-12, hook - 0.4]}
    mask: 0
groups:
  - name: rig
    position: [0, hook]
    angle: -swing
    bodies:
      - {name: link, for: {i: links}, position: [0, -(i + 0.5)*link_length], capsule: [0.2, link_length + 0.16], mass: 10, color: "#c3cfe2"}
      - {name: ball, position: [0, -reach], circle: 0.8, mass: 2000, color: "#f07f6c"}
    joints:
      - {name: hook, type: hinge, b: link.0, anchor: [0, 0]}
      - {name: pin, for: {i: 1..links - 1}, type: hinge, a: link.(i-1), b: link.i, anchor: [0, -i*link_length]}
      - {name: eye, type: hinge, a: link.(links-1), b: ball, anchor: [0, -links*link_length]}
  - name: storey
    for: {k: 5}
    position: [3.2, 1.6*k]
    bodies:
      - {name: post, for: {i: 3}, position: [1.2*(i - 1), 0.65], box: [0.3, 1.3], density: 100, color: "#f6b352"}
      - {name: slab, position: [0, 1.45], box: [3, 0.3], density: 100, color: "#5cb8f2"}
expect:
  - {at: 1..90, over: max, body: rig.ball, speed: "sqrt(20*reach*(1 - cos(swing))) +- 2%",
     note: "sqrt(2 g h) at the bottom of the swing"}
  - {at: 1..90, over: max, joint: rig.eye, force: "20000*(3 - 2*cos(swing)) +- 5%",
     note: "m g (3 - 2 cos swing), there too"}
  - {at: 1..300, joint: rig.*, error: ..0.01, note: "a 200 to 1 chain holds its length, through the blow too"}
  - {at: 1..90, body: storey.*, moved: ..0.02, note: "the tower stands until the ball arrives"}
  - {body: storey.4.slab, y: ..3, note: "the roof started 7.85 up"}
golden: {images: [60, 135]}
view: {center: [0.5, 5.5], height: 14, size: [800, 400]}
