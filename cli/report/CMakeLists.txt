target_sources(topple_cli PRIVATE
    console.c html.c html_style.c json.c junit.c markup.c pictures.c plot.c)
