# The app plays a scene on any current OpenGL context.
add_library(demo_app STATIC
    app.c camera.c canvas.c contents.c controls.c draw_args.c hud.c json_file.c loading.c models.c
    overlay.c pacing.c path.c path_file.c program.c recorder.c report.c user_files.c)
winnow_target(demo_app)
target_compile_definitions(demo_app PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(demo_app PUBLIC demo_common winnow-headless winnow::assets winnow-dep::cjson)
winnow_embed_shaders(demo_app demo/hud.vert demo/hud.frag)

add_executable(winnow-demo command_line.c main.c player.c window.c)
winnow_target(winnow-demo)
target_compile_definitions(winnow-demo PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(winnow-demo PRIVATE demo_scenes winnow-dep::glfw)
