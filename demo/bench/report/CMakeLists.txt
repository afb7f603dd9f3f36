target_sources(winnow-bench-harness PRIVATE
    changes.c html.c json.c markdown.c report.c terminal.c text.c trace.c)
winnow_embed_shaders(winnow-bench-harness ROOT ${CMAKE_CURRENT_SOURCE_DIR}/..
    report/page.css report/page.js report/plots.js)
