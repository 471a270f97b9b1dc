target_sources(topple_cli PRIVATE
    gate.c heat.c lap.c profile.c profile_text.c progress.c race.c remote.c result.c statistics.c table.c
    tally.c timeline.c yardstick.c)
