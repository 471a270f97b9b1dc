target_sources(topple_cli PRIVATE
    backend.c capability.c meter.c piece.c registry.c
    native/bodies.c native/joints.c native/queries.c native/state.c native/world.c)
