add_executable(shader-costs shader_costs.c)
winnow_target(shader-costs)
target_link_libraries(shader-costs PRIVATE winnow-headless demo_common)
