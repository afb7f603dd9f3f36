# What all the programs share, and that needs no OpenGL.
add_library(demo_common STATIC detail.c error.c files.c mesh_builder.c noise.c options.c
    parallel.c pictures.c text_files.c system_$<IF:$<BOOL:${WIN32}>,windows,posix>.c)
winnow_target(demo_common)
target_include_directories(demo_common PUBLIC ${PROJECT_SOURCE_DIR}/demo)
target_compile_definitions(demo_common PRIVATE DEMO_VERSION="${PROJECT_VERSION}")
target_link_libraries(demo_common PUBLIC winnow::winnow winnow-dep::cglm winnow-dep::stb
    Threads::Threads)
