target_sources(topple_cli PRIVATE
    comparison.c difference.c pixels.c)
