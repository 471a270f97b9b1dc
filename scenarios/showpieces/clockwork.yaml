description: A sinking weight drives a train of gears against a fan, and a minute hand turns twelve times for each of the hour hand's
steps: 20s
layers: [main, works]
view: {center: [0.5, -1.2], height: 12}
golden: {images: [300, 1200]}
bodies:
  - {name: weight, position: [-6.1, 0], mass: 24, layer: works, mask: main, color: "#c9a24b",
     shapes: [{box: [0.2, 7]}, {box: [1.2, 1.2], offset: [0, -3.6]}]}
  - {name: barrel, position: [-5, 0], mass: 2, inertia: 2, layer: works, mask: main, color: "#d9b25c",
     shapes: [{ngon: [8, 1.6]}, {circle: 1}]}
  - {name: second, position: [-3, 0], mass: 1, inertia: 0.1, layer: works, mask: main, color: "#b8c2cc",
     shapes: [{ngon: [8, 1.2]}, {circle: 0.4}]}
  - {name: third, position: [-1.4, 0], mass: 0.5, inertia: 0.02, layer: works, mask: main, color: "#d9b25c",
     shapes: [{ngon: [8, 0.9]}, {circle: 0.4}]}
  - {name: fan, position: [-1.4, 1.2], mass: 0.1, inertia: 0.002, layer: works, mask: main, color: "#b8c2cc",
     shapes: [{box: [1.6, 0.12]}, {circle: 0.3}]}
  - {name: dial, type: static, position: [4.5, 0], circle: 3, layer: works, mask: main}
  - {name: mark, for: {i: 12}, type: static, position: [4.5 + 2.6 * sin(i * pi / 6), 2.6 * cos(i * pi / 6)], angle: -i * pi / 6,
     box: [0.1, 0.4], layer: works, mask: main, color: white}
  - {name: hour, position: [4.5, 0], polygon: [[0, -0.3], [0.16, 0], [0, 1.6], [-0.16, 0]], mass: 0.1, inertia: 0.01,
     center_of_mass: [0, 0], layer: works, mask: main, color: "#e8a15a"}
  - {name: minute, position: [4.5, 0], polygon: [[0, -0.4], [0.1, 0], [0, 2.4], [-0.1, 0]], mass: 0.1, inertia: 0.01,
     center_of_mass: [0, 0], layer: works, mask: main, color: red}
joints:
  - {name: rack, type: slider, b: weight, axis: [0, 1]}
  - {name: barrel, type: hinge, b: barrel}
  - {name: second, type: hinge, b: second}
  - {name: third, type: hinge, b: third}
  - {name: fan, type: hinge, b: fan, spring: {stiffness: 0, damping: 1.2}}
  - {name: hour, type: hinge, b: hour}
  - {name: minute, type: hinge, b: minute}
  - {name: mesh1, type: gear, couples: [rack, barrel], ratio: -1}
  - {name: mesh2, type: gear, couples: [barrel, second], ratio: -4}
  - {name: mesh3, type: gear, couples: [second, third], ratio: -3}
  - {name: mesh4, type: gear, couples: [third, fan], ratio: -3}
  - {name: mesh5, type: gear, couples: [third, minute], ratio: -1/2}
  - {name: mesh6, type: gear, couples: [minute, hour], ratio: 1/12}
expect:
  - {at: 60.., body: weight, vy: -24 * 9.81 / (1.2 * 36 * 36) +- 0.2%, note: "the fan, geared up 36 times, takes all of its power"}
  - {joint: minute, angle: -6 * 20 * 24 * 9.81 / (1.2 * 36 * 36) +- 0.3%}
  - {joint: hour, angle: -0.5 * 20 * 24 * 9.81 / (1.2 * 36 * 36) +- 0.3%}
  - {at: 1.., joint: [mesh1, mesh2, mesh3, mesh4, mesh5, mesh6], error: ..0.0005}
