target_sources(winnow-bench-harness PRIVATE
    changes.c html.c json.c markdown.c report.c terminal.c text.c trace.c)
target_sources(winnow-bench-harness PRIVATE account.c account_tables.c clean.c stages.c)
winnow_embed_shaders(winnow-bench-harness ROOT ${CMAKE_CURRENT_SOURCE_DIR}
    page/elements.js page/level.js page/map.js page/page.css page/page.js page/plots.js)
