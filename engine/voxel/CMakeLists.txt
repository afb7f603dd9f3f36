winnow_library(winnow-voxel voxel)
target_sources(winnow-voxel PRIVATE
    brick.c cache.c edit.c levels.c link.c ray.c read.c shapes.c tree.c world.c
    faces.c merge.c mesher.c
    format.c open.c save.c store.c
    vox_import.c vox_parse.c vox_reader.c)
target_link_libraries(winnow-voxel PUBLIC winnow PRIVATE Threads::Threads winnow-dep::zstd)
