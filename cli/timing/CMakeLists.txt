target_sources(topple_cli PRIVATE
    benchmark.c gate.c profile.c profile_text.c progress.c race.c remote.c result.c statistics.c table.c
    tally.c timeline.c trial.c yardstick.c)
