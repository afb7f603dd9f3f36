#include "render/suites.h"

int main(int argc, char **argv) {
    const test_suite suites[] = {
        run_material_tests,    run_alpha_tests,         run_map_tests,
        run_texture_tests,     run_environment_tests,   run_part_tests,
        run_geometry_tests,    run_host_tests,          run_picking_tests,
        run_debug_view_tests,  run_shadow_tests,        run_culling_tests,
        run_tie_tests,         run_camera_tests,        run_bounds_tests,
        run_trim_tests,        run_large_world_tests,   run_program_tests,
        run_refusal_tests,     run_fault_tests,         run_render_scale_tests,
        run_pixel_stats_tests, run_compatibility_tests, run_skinning_tests,
        run_light_tests,       run_light_shadow_tests,  run_identity_tests,
        run_caster_tests,      run_hook_tests,          NULL};
    return fixture_run(argc, argv, suites);
}
