description: A boat takes on three crates, and the wind in its sail carries it across a harbour
steps: 10s
layers: [main, sail]
view: {center: [0, 0.5], height: 15}
golden: {images: [60, 600]}
bodies:
  - name: shore
    type: static
    outline: [[-13, 1], [-11, 1], [-10, -2.5], [-6, -4], [5, -4.3], [10, -3], [11, 1], [13, 1], [13, -6], [-13, -6]]
  - name: water
    type: static
    hull: [[-10.72, 0], [-10, -2.5], [-6, -4], [5, -4.3], [10, -3], [10.75, 0]]
    sensor: true
    field: {density: 1, drag: 3}
  - {name: wind, type: static, position: [0, 4], box: [24, 4.4], sensor: true, mask: sail, field: {drag: 2, flow: [2.2, 0]}}
  - name: boat
    position: [-6, 0]
    color: "#e8a15a"
    mass: 1.6
    inertia: 4
    center_of_mass: [0, -0.5]
    angular_damping: 1
    shapes:
      - hull: [[-2.6, 0.6], [-2, -0.6], [1.8, -0.6], [2.9, 0.6]]
      - {box: [0.1, 0.3], offset: [-2.5, 0.75]}
      - {box: [0.1, 4], offset: [0.5, 2.6], mask: sail}
      - {polygon: [[0.55, 1.8], [2.5, 1.8], [0.55, 4.6]], layer: sail}
  - {name: crate, for: {i: 3}, position: [-7.4 + 1.3*i, 2 + 0.3*i], box: [0.7, 0.7], mass: 0.2}
  - {name: buoy, position: [8, 0], circle: 0.4, density: 0.3, color: red}
  - {name: anchor, position: [0, 1], angle: 0.5, ngon: [5, 0.35], density: 4}
joints:
  - {name: mooring, type: rope, b: buoy, anchor_a: [8, -3.5], anchor_b: [0, -0.4], length: 3.3}
expect:
  - {body: boat, x: 0..6, note: the wind has carried it}
  - {body: boat, y: 0.07 +- 0.03, note: "with its cargo it displaces 2.2 of water, which is a draught of 0.52"}
  - {at: 1.., body: boat, angle: -0.2..0.2}
  - {body: crate.*, relative_to: boat, distance: ..2.6, y: 0.5.., note: the cargo stays on deck}
  - {body: anchor, y: ..-3.5, asleep: true, note: what is denser than water sinks}
  - {body: buoy, y: 0.128 +- 0.02, note: "three tenths of a disc is under at that height"}
