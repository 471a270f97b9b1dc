description: A rope bridge hangs as a catenary, dips under a barrel that rolls out to its middle, and is cut
tags: [showpiece]
params:
  planks: 20
  span: 12
  bend: 25deg                      # it starts as an arc of a circle that leaves each bank at this slope
  radius: span/(2*sin(bend))
  turn: bend/planks                # half of the angle that a plank spans
  rise: radius*cos(bend)           # of the circle's centre
steps: 780
world: {gravity: [0, -10]}
bodies:
  - {name: bank, for: {side: 2}, type: static, scale: [2*side - 1, 1], polygon: [[6.15, 0.08], [11, 0.08], [11, -7], [7.4, -7], [6.5, -2]], mask: barrel}
  - name: plank
    for: {i: planks}
    position: [radius*cos(turn)*sin((2*i + 1)*turn - bend), rise - radius*cos(turn)*cos((2*i + 1)*turn - bend)]
    angle: (2*i + 1)*turn - bend
    capsule: [2*radius*sin(turn) + 0.16, 0.16]
    mass: 5
    linear_damping: 2
    color: "#e8c48a"
  - {name: barrel, from: 181, until: 760, position: [-6.8, 0.68], velocity: [2, 0], spin: -2/0.6, circle: 0.6, mass: 100, angular_damping: 2, layer: barrel, color: "#f07f6c"}
layers: [bridge, barrel]
joints:
  - {name: post, for: {side: 2}, type: hinge, b: plank.(side*(planks-1)), anchor: [span*(side - 0.5), 0]}
  - name: knot
    for: {i: 1..planks - 1}
    type: hinge
    a: plank.(i-1)
    b: plank.i
    anchor: [radius*sin(2*i*turn - bend), rise - radius*cos(2*i*turn - bend)]
script:
  - {at: 720, joint: knot.10, do: destroy}
expect:
  # The figures solve the statics of 20 rigid links: each link's slope is the load beyond it over the level tension.
  - {at: 180, joint: post.*, force: 1211 +- 2%, note: "half of the weight of 1000 N, and a level tension of 1103 N"}
  - {at: 180, body: plank.9, y: -1.332 +- 0.01}
  - {at: 719, body: barrel, x: 0 +- 0.65, note: "its weight makes a hollow of the middle knot, or of one beside it"}
  - {at: 719, joint: post.*, force: 3132 +- 5%, note: "with 1000 N more at the middle, the level tension is 2968 N"}
  - {at: 1..780, joint: knot.*, error: ..0.005}
golden: {images: [260, 755]}
view: {center: [0, -1.6], height: 9, size: [760, 380]}
