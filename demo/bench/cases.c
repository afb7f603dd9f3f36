#include "cases.h"

const bench_case bench_cases[] = {
    {"frame", "the whole battle along its flight, against a budget", bench_frame, true},
    {"frame-calls", "the battle's OpenGL calls, by function", bench_frame_calls, false},
    {"ground", "a camera on a plain, with about 6% of the objects in view", bench_ground, true},
    {"overview", "the same plain from above, with every object in view", bench_overview, true},
    {"ten-times", "ten times the plain, with the same number in view", bench_ten_times, true},
    {"moving", "the ground case with a fifth of the objects moved each frame", bench_moving, true},
    {"cascades", "the ground case's camera and four shadow views", bench_cascades, true},
    {"budget", "the overview case cut to the largest tenth of the objects", bench_budget, true},
    {"scene-graph", "cubes culled and drawn, beside OpenSceneGraph", bench_scene_graph, true},
    {"upload", "six frames in a row that move every object, by five routes", bench_upload, true},
    {"scaling", "the ground case with a tenth and a hundredth of the objects", bench_scaling, true},
    {"mesher", "hilly voxel terrain, from block types to quads", bench_mesher, true},
    {"planet", "a 1024-cubed voxel planet from orbit, and its memory", bench_planet, false},
    {"planet-open", "from the planet's file to its first whole picture", bench_planet_open, false},
    {"planet-flight", "the render thread's share of streaming", bench_planet_flight, false},
    {"empty", "a frame with no work: the floor under every other time", bench_empty, true},
    {"city", "whole frames of the city, with occlusion", bench_city, false},
    {"open-field", "what occlusion costs where nothing is hidden", bench_open_field, true},
    {"maze", "whole frames of the maze, with its grid", bench_maze, false},
    {"grid-look", "100 looks in a maze of 256 x 256 cells, and of 4,096", bench_grid_look, true},
    {"sort", "1,000,000 keys and values", bench_sort, true},
    {"select", "the highest 64 of 200,000 scores, varied and tied", bench_select, true},
    {"voices", "the loudest 64 of 200,000 sounds", bench_voices, true},
    {"icons", "25,000 icons fitted to the screen, and 250,000", bench_icons, true},
    {"scan", "the neighbours of 100,000 units, and of 1,000,000", bench_scan, true},
};

const size_t bench_case_count = sizeof bench_cases / sizeof *bench_cases;
