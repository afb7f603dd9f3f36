# Users' models.
if(TARGET winnow-dep::assimp)
    add_library(demo_import STATIC
        flatten.c gltf_check.c import.c level_chain.c materials.c model_files.c obj_text.c)
    target_compile_definitions(demo_import PRIVATE _XOPEN_SOURCE=700)
    target_link_libraries(demo_import PRIVATE winnow-dep::assimp winnow-dep::meshoptimizer)
else()
    add_library(demo_import STATIC no_import.c)
endif()
winnow_target(demo_import)
target_link_libraries(demo_import PUBLIC demo_app)
