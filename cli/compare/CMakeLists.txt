target_sources(topple_cli PRIVATE
    accept.c check.c comparison.c determinism.c difference.c engines.c golden.c illustrate.c
    image_check.c judge.c pixels.c place.c verdict.c)
