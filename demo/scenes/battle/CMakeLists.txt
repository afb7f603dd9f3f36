target_sources(demo_scenes PRIVATE
    army.c battle.c farms.c ground.c heightmap.c icons.c kinds.c land.c landmarks.c parts.c planter.c
    scatter.c sea.c settlements.c shapes.c shapes_buildings.c shapes_nature.c sites.c sunlight.c
    sward.c user_model.c wind.c world.c
    troops/drill.c troops/drill_poses.c troops/figure.c troops/gear.c troops/horse.c
    troops/horse_body.c troops/man.c troops/man_body.c troops/outfits.c troops/rig.c troops/troops.c)
target_include_directories(demo_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(demo_scenes PUBLIC winnow::streaming)
winnow_embed_shaders(demo_scenes demo/army.comp demo/ground.glsl demo/icon.vert demo/icon.frag
    demo/wind.glsl)

if(TARGET winnow-dep::openal)
    target_sources(demo_scenes PRIVATE speakers.c synthesis.c)
    target_link_libraries(demo_scenes PUBLIC winnow-dep::openal)
else()
    target_sources(demo_scenes PRIVATE no_speakers.c)
endif()
