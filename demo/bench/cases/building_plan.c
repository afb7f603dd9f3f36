/* A storey is a grid of square bays. Corridors, one bay wide, run round blocks of rooms: two rows
 * back to back, whose doors stand open. */
#include "cases/building_plan.h"

#include <stdlib.h>

#include "common/noise.h"

#define SECONDS_PER_BAY 2.5

/* A block with one corridor on each axis, in bays. */
enum { BLOCK_X = 9, BLOCK_Z = 5 };

typedef struct bay {
    building_plan *whole;
    int32_t x, storey, z;
} bay;

/* `x` and `z` are in metres from the bay's least corner. Turned, a part's X lies along +Z. */
static void place(const bay *in, building_part part, float x, float z, bool turned, uint32_t tint) {
    const demo_placing placing = {{(float)in->x * BUILDING_BAY + x,
                                   (float)in->storey * BUILDING_STOREY,
                                   (float)in->z * BUILDING_BAY + z},
                                  .yaw = turned ? -GLM_PI_2f : 0,
                                  .tint = tint};
    if (in->whole->count < in->whole->limit)
        in->whole->items[in->whole->count++] = (building_item){part, placing};
}

static bool is_corridor(int32_t x, int32_t z) {
    return x % BLOCK_X == 0 || z % BLOCK_Z == 0;
}

/* Rooms are two bays deep, and one or two wide. PART_COUNT stands for no wall. */
static building_part wall_on_edge(const bay *in, bool turned, uint32_t chance) {
    const int32_t across = turned ? in->x : in->z;
    if (across == 0 || across == in->whole->bays[!turned])
        return PART_WINDOW;
    const int corridors = is_corridor(in->x, in->z) + is_corridor(in->x - turned, in->z - !turned);
    const bool starts_pair = in->x % BLOCK_X % 2 == 1;
    if (corridors == 2)
        return PART_COUNT;
    if (corridors == 1)
        return !turned && (starts_pair || chance % 2) ? PART_DOORWAY : PART_WALL;
    if (turned)
        return starts_pair || chance % 2 ? PART_WALL : PART_COUNT;
    return in->z % BLOCK_Z == 3 ? PART_WALL : PART_COUNT;
}

static void place_edge(const bay *in, bool turned) {
    static const uint32_t paints[] = {0xece6d8, 0xdde6e2, 0xe8dcc8, 0xd6dee8};
    const int32_t row = (in->z + 2) / BLOCK_Z * 2 + (in->z % BLOCK_Z == 1 || in->z % BLOCK_Z == 2);
    const building_part wall = wall_on_edge(in, turned, demo_hash(in->x, in->storey, row, 1));
    place(in, PART_BEAM, 0, 0, turned, 0);
    if (wall != PART_COUNT)
        place(in, wall, 0, 0, turned, paints[demo_hash(in->x / BLOCK_X, in->storey, row, 2) % 4]);
}

/* Mains run along the corridors, and stop short of the outer walls and of each other. */
static void place_services(const bay *in) {
    static const uint32_t paints[] = {0x3a78c0, 0xc03a30, 0x48985a};
    const float middle = BUILDING_BAY / 2;
    place(in, PART_LIGHT, middle, middle, false, 0);
    place(in, PART_SPRINKLER, middle, middle + 0.5f, false, 0);
    if (in->z % BLOCK_Z == 0 && in->x > 0 && in->x < in->whole->bays[0] - 1) {
        place(in, PART_DUCT, middle, 0.8f, false, 0);
        for (int i = 0; i < 3; i++)
            place(in, PART_PIPE, middle, 3 + 0.25f * (float)i, false, paints[i]);
    } else if (in->x % BLOCK_X == 0 && in->z % BLOCK_Z != 0) {
        for (int i = 0; i < 2; i++)
            place(in, PART_PIPE, 0.5f + 0.25f * (float)i, middle, true, paints[i]);
    }
}

/* Each bay has its least corner and two edges, so the last row and column are only those. */
static void place_storey(building_plan *whole, int32_t storey) {
    bay in = {whole, .storey = storey};
    for (in.z = 0; in.z <= whole->bays[1]; in.z++) {
        for (in.x = 0; in.x <= whole->bays[0]; in.x++) {
            const bool has_width = in.x < whole->bays[0], has_depth = in.z < whole->bays[1];
            place(&in, PART_COLUMN, 0, 0, false, 0);
            if (has_width)
                place_edge(&in, false);
            if (has_depth)
                place_edge(&in, true);
            if (has_width && has_depth) {
                place(&in, PART_SLAB, BUILDING_BAY / 2, BUILDING_BAY / 2, false, 0);
                place_services(&in);
            }
        }
    }
}

/* Round a quarter of the storey, from the corridors by the outer walls to those in the middle. */
static void plan_walk(building_plan *whole, int32_t storey) {
    const int32_t sides[2] = {(whole->blocks[0] + 1) / 2 * BLOCK_X,
                              (whole->blocks[1] + 1) / 2 * BLOCK_Z};
    demo_route *walk = &whole->walk;
    vec2 at = {BUILDING_BAY / 2, BUILDING_BAY / 2};
    *walk = (demo_route){.eye_height = (float)storey * BUILDING_STOREY + 1.7f};
    for (int side = 0; side < 4; side++) {
        for (int32_t i = 0; i < sides[side % 2]; i++) {
            glm_vec2_copy(at, walk->points[walk->count++]);
            at[side % 2] += side < 2 ? BUILDING_BAY : -BUILDING_BAY;
        }
    }
}

/* 200,000 parts make 25 storeys of 148 by 104 metres. The walk is on the middle one. */
bool building_plan_draw_up(building_plan *plan, uint32_t count) {
    *plan = (building_plan){.items = calloc(count, sizeof *plan->items), .limit = count};
    if (!plan->items)
        return false;
    const double scale = cbrt(count / 200000.0);
    plan->blocks[0] = (int32_t)ceil(4 * scale);
    plan->blocks[1] = (int32_t)ceil(5 * scale);
    plan->bays[0] = plan->blocks[0] * BLOCK_X + 1;
    plan->bays[1] = plan->blocks[1] * BLOCK_Z + 1;
    int32_t storeys = 0;
    while (plan->count < count)
        place_storey(plan, storeys++);
    plan_walk(plan, (storeys - 1) / 2);
    return true;
}

/* The walker looks from side to side. */
void building_plan_walk(const building_plan *plan, double time, demo_camera *camera) {
    demo_route_follow(&plan->walk, time / SECONDS_PER_BAY, camera);
    glm_vec3_rotate(camera->forward, 0.7f * (float)sin(0.4 * time), GLM_YUP);
}
