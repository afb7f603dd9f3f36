/* What grows, lies and grazes where. */
#include "scenes/battle/planter.h"

enum { WHITE = 0xffffff, WHOLE_LAND = LAND_SIZE / 2, HEARTLAND = 1150 };

typedef enum tinting { TINT_PLAIN, TINT_FOLIAGE, TINT_GROUND, TINT_PETALS } tinting;

typedef struct habitat {
    battle_kind kind;
    uint32_t share; /* of all that is scattered, in thousandths */
    float reach;    /* from the middle of the land; small things keep to where the camera flies */
    float least_scale, most_scale;
    float shade; /* radius of the dark dab under it */
    tinting tinting;
    float liking[COVER_COUNT]; /* up to 1 */
} habitat;

// clang-format off
static const habitat HABITATS[] = {
    {KIND_PINE_GROVE, 22, WHOLE_LAND, 0.95f, 1.4f, 9, TINT_PLAIN, {[COVER_CONIFER] = 1}},
    {KIND_OAK_GROVE, 16, WHOLE_LAND, 0.95f, 1.4f, 8, TINT_FOLIAGE, {[COVER_BROADLEAF] = 1}},
    {KIND_PINE, 150, WHOLE_LAND, 0.65f, 1.4f, 1, TINT_PLAIN,
     {[COVER_CONIFER] = 1, [COVER_BROADLEAF] = 0.2f, [COVER_MEADOW] = 0.012f, [COVER_SCREE] = 0.04f}},
    {KIND_OAK, 70, WHOLE_LAND, 0.7f, 1.35f, 2, TINT_FOLIAGE,
     {[COVER_BROADLEAF] = 1, [COVER_HEDGE] = 0.5f, [COVER_MEADOW] = 0.05f, [COVER_PASTURE] = 0.08f}},
    {KIND_POPLAR, 5, WHOLE_LAND, 0.8f, 1.3f, 1, TINT_FOLIAGE,
     {[COVER_HEDGE] = 1, [COVER_SHORE] = 0.3f, [COVER_BROADLEAF] = 0.08f, [COVER_PASTURE] = 0.04f}},
    {KIND_BUSH, 130, WHOLE_LAND, 0.75f, 1.6f, 0, TINT_FOLIAGE,
     {[COVER_HEDGE] = 1, [COVER_BROADLEAF] = 0.1f, [COVER_MEADOW] = 0.06f, [COVER_SHORE] = 0.05f}},
    {KIND_CRAG, 8, WHOLE_LAND, 0.7f, 2.2f, 0, TINT_PLAIN,
     {[COVER_SCREE] = 1, [COVER_CONIFER] = 0.15f, [COVER_SHORE] = 0.1f, [COVER_MEADOW] = 0.02f}},
    {KIND_ROCK, 150, WHOLE_LAND, 0.6f, 2.5f, 0, TINT_PLAIN,
     {[COVER_SCREE] = 1, [COVER_SHORE] = 0.7f, [COVER_CONIFER] = 0.3f, [COVER_MEADOW] = 0.12f,
      [COVER_BATTLEFIELD] = 0.03f}},
    {KIND_HAYSTACK, 3, WHOLE_LAND, 0.7f, 1.1f, 0, TINT_PLAIN, {[COVER_WHEAT] = 1}},
    {KIND_SHEEP, 6, WHOLE_LAND, 0.9f, 1.2f, 0, TINT_PLAIN, {[COVER_PASTURE] = 1}},
    {KIND_FLOWERS, 90, HEARTLAND, 0.8f, 1.3f, 0, TINT_PETALS,
     {[COVER_MEADOW] = 1, [COVER_PASTURE] = 0.6f, [COVER_BATTLEFIELD] = 0.25f}},
    {KIND_GRASS, 350, HEARTLAND, 0.8f, 1.5f, 0, TINT_GROUND,
     {[COVER_MEADOW] = 1, [COVER_WHEAT] = 1, [COVER_PASTURE] = 0.6f, [COVER_BATTLEFIELD] = 0.7f}},
};
// clang-format on

static uint32_t tint_at(battle_planter *planter, tinting how, float x, float z) {
    static const uint32_t petals[] = {0xe8402c, 0xfaf4e0, 0xf8d030, 0xa880e8};
    float chance = demo_random_unit(&planter->random);
    switch (how) {
    case TINT_FOLIAGE:
        return ground_foliage(x + 120 * chance * chance, z);
    case TINT_GROUND:
        return demo_color_mix(planter->ground->colors[ground_index(planter->ground, x, z)],
                              0xf0f090, 0.1f + 0.2f * chance);
    case TINT_PETALS:
        return petals[(int)(2 + 1.99f * demo_noise2(x / 45, z / 45, 9))];
    default:
        return demo_color_mix(WHITE, 0xc4c8b4, chance);
    }
}

static float liking_at(const battle_ground *ground, const habitat *home, float x, float z) {
    return home->liking[ground->cover[ground_index(ground, x, z)]];
}

static float mean_liking(const battle_ground *ground, const habitat *home) {
    enum { PROBES = 256 };
    float sum = 0;
    for (int row = 1 - PROBES; row < PROBES; row += 2) {
        for (int column = 1 - PROBES; column < PROBES; column += 2)
            sum += liking_at(ground, home, home->reach * (float)column / PROBES,
                             home->reach * (float)row / PROBES);
    }
    return sum / (PROBES * PROBES);
}

/* The larger, the rarer: each doubling of size keeps an eighth, so a few show from afar. */
static float scale_for(const habitat *home, float chance) {
    float ratio = home->least_scale / home->most_scale;
    return home->least_scale / cbrtf(glm_lerp(1, ratio * ratio * ratio, chance));
}

static void plant_one(battle_planter *planter, const habitat *home, float x, float z) {
    battle_plant plant = {.kind = home->kind, .x = x, .z = z};
    plant.angle = demo_random_between(&planter->random, 0, 2 * GLM_PIf);
    plant.scale = scale_for(home, demo_random_unit(&planter->random));
    plant.tint = tint_at(planter, home->tinting, x, z);
    plant.hugs_ground = home->shade > 5 || home->reach == HEARTLAND;
    planter_add(planter, plant);
    if (home->shade > 0)
        ground_dab(planter->ground, x, z, home->shade * plant.scale, 0x14281c, 0.3f, COVER_COUNT);
}

/* Tries places along a sweep from north to south, which keeps the ground's rows in the cache.
 * Plants nothing if the land, which may be a user's, all but lacks the habitat. */
static void scatter(battle_planter *planter, const habitat *home, uint32_t count) {
    float liking = mean_liking(planter->ground, home);
    double sweep = 0;
    for (uint32_t planted = 0; planted < count && liking > 0.002f;) {
        sweep += (sweep < 1 ? 0 : -1) + (double)liking / count;
        float x = demo_random_between(&planter->random, -home->reach, home->reach);
        float z = home->reach * (2 * (float)sweep - 1);
        float chance = liking_at(planter->ground, home, x, z);
        if (chance > 0 && demo_random_unit(&planter->random) < chance) {
            plant_one(planter, home, x, z);
            planted++;
        }
    }
}

void plant_everywhere(battle_planter *planter, float most_scale, float reach) {
    habitat anywhere = {KIND_ROCK, 0, reach, 0.6f, most_scale, 0, TINT_PLAIN, {0}};
    for (int cover = COVER_WATER + 1; cover < COVER_COUNT; cover++)
        anywhere.liking[cover] = 1;
    scatter(planter, &anywhere, planter->room);
    anywhere.liking[COVER_WATER] = 1; /* for a land that is all sea */
    scatter(planter, &anywhere, planter->room);
}

void plant_nature(battle_planter *planter) {
    uint64_t total = planter->room;
    for (size_t i = 0; i < sizeof HABITATS / sizeof *HABITATS; i++)
        scatter(planter, &HABITATS[i], (uint32_t)(total * HABITATS[i].share / 1000));
    plant_everywhere(planter, 2, WHOLE_LAND);
}
