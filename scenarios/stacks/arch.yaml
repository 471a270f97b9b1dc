description: A stone arch stands on friction alone, until three stones are pulled out
tags: [showpiece]
params: {stones: 17, inner: 4, outer: 5, middle: (inner + outer)/2, half: pi/(2*stones), pier: 1.5}
steps: 420
world: {gravity: [0, -10]}
materials:
  stone: {density: 2400, friction: 0.7}
bodies:
  - {name: ground, type: static, position: [0, -0.5], box: [40, 1], material: stone}
  - {name: pier, for: {side: 2}, type: static, position: [(2*side - 1)*(middle + 0.1), pier/2], box: [1.6, pier], material: stone}
  - name: stone
    for: {i: stones}
    position: [middle*cos((2*i + 1)*half), pier + middle*sin((2*i + 1)*half)]
    angle: (2*i + 1)*half
    polygon:
      - [inner*cos(half) - middle, -inner*sin(half)]
      - [outer*cos(half) - middle, -outer*sin(half)]
      - [outer*cos(half) - middle, outer*sin(half)]
      - [inner*cos(half) - middle, inner*sin(half)]
    material: stone
    color: "#e8c48a"
script:
  - {at: 151, for: {i: 3..5}, body: stone.i, do: destroy}
expect:
  - {at: 1..150, body: stone.*, moved: ..0.02,
     note: "a half circle stands if it is thicker than 0.107 of its radius, and this one has 0.22"}
  - {at: 150, awake: 0}
  - {body: stone.8, y: ..2.5, note: "with a gap in the ring there is no line of thrust, so the crown comes down"}
  - {at: 1..420, body: stone.*, y: 0.3.., note: "no stone is less than 0.37 from its middle to a face"}
golden: {images: [150, 215]}
view: {center: [0, 3.1], height: 8.6}
