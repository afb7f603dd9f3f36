winnow_library(winnow-streaming streaming)
winnow_use_gl_table(winnow-streaming)
target_link_libraries(winnow-streaming PUBLIC winnow-render)

target_sources(winnow-streaming PRIVATE
    height_source.c
    terrain.c
    tile_maker.c
    tile_objects.c
    tile_tree.c)
winnow_embed_shaders(winnow-streaming streaming/terrain_heightmap.glsl streaming/terrain_tile.comp)

target_link_libraries(winnow-streaming PUBLIC winnow-voxel PRIVATE Threads::Threads)
target_sources(winnow-streaming PRIVATE
    voxel_edits.c
    voxel_jobs.c
    voxel_levels.c
    voxel_memory.c
    voxel_nodes.c
    voxel_objects.c
    voxel_stream.c
    voxel_workers.c)
