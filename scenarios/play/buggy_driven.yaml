description: The buggy, with its keys pressed by `keys`. It jumps the ramp into the crates, and brakes
include: buggy.yaml
steps: 6.5s
keys: {right: 10..270, down: 290..}
expect:
  - {at: 70, body: buggy, vx: torque/wheel/(220 + 1.5*40) +- 10%, note: "a second of the motors' force, less drag"}
  - {event: contact_begin, a: [buggy, tyre.*], b: crate.*, count: 1..}
golden: {images: [235]}
