target_sources(topple_cli PRIVATE
    advice.c benchmark.c body_loads.c fallen.c gate.c islands.c profile.c profile_text.c progress.c race.c remote.c
    result.c slowest.c statistics.c table.c tally.c timeline.c trial.c yardstick.c)
