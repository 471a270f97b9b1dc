target_sources(topple_cli PRIVATE form.c)
