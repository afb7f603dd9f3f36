target_sources(demo_scenes PRIVATE
    army.c battle.c farms.c ground.c heightmap.c icons.c kinds.c land.c landmarks.c planter.c
    scatter.c sea.c settlements.c shapes.c shapes_buildings.c shapes_nature.c shapes_soldiers.c
    sites.c sunlight.c user_model.c world.c)
target_include_directories(demo_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(demo_scenes PUBLIC winnow::streaming)
winnow_embed_shaders(demo_scenes demo/army.comp demo/ground_grain.glsl demo/icon.vert demo/icon.frag)

if(TARGET winnow-dep::openal)
    target_sources(demo_scenes PRIVATE speakers.c synthesis.c)
    target_link_libraries(demo_scenes PUBLIC winnow-dep::openal)
else()
    target_sources(demo_scenes PRIVATE no_speakers.c)
endif()
