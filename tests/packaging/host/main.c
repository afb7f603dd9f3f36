/* A host that knows Winnow only as it is shipped. It uses each library that it is built WITH_. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winnow/winnow.h>

#ifdef WITH_assets
#include <winnow/assets.h>
#endif
#ifdef WITH_render
#include <winnow/render.h>
#endif
#ifdef WITH_voxel
#include <winnow/voxel_file.h>
#endif
#ifdef WITH_streaming
#include <winnow/voxel_stream.h>
#endif

#define REQUIRE(condition) require(condition, #condition)

static void require(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "not true: %s\nlast error: %s\n", condition, wn_last_error());
        exit(1);
    }
}

static void open_gl(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    REQUIRE(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    EGLContext gl = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    REQUIRE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl));
}

/* The camera sees from -1 to 1 along each axis. Of three objects, one lies outside. */
static void use_core(wn_context *context) {
    const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};
    float places[3][16];
    for (int i = 0; i < 3; i++) {
        memcpy(places[i], identity, sizeof identity);
        places[i][12] = 0.75f * (float)i;
    }
    const wn_lod lod = {.meshes = &(wn_mesh){.index_count = 36}, .mesh_count = 1};
    const wn_model_desc cube = {sizeof cube, &lod, .lod_count = 1, .radius = 0.1f};
    const wn_camera camera = {sizeof camera, identity, projection, .width = 64, .height = 64};

    wn_scene *scene;
    wn_model model;
    wn_view *view;
    wn_view_stats stats = {.struct_size = sizeof stats};
    REQUIRE(wn_scene_create(context, NULL, &scene) == WN_OK);
    REQUIRE(wn_model_create(scene, &cube, &model) == WN_OK);
    REQUIRE(wn_objects_add(scene, model, 3, places[0], 0, NULL) == WN_OK);
    REQUIRE(wn_view_create(scene, NULL, &view) == WN_OK);
    REQUIRE(wn_view_prepare(view, &camera, NULL) == WN_OK);
    REQUIRE(wn_view_read_stats(view, true, &stats) == WN_OK);
    REQUIRE(stats.listed == 2 && stats.triangles == 24);
}

#ifdef WITH_render
static void use_render(wn_context *context) {
    wn_renderer *renderer;
    REQUIRE(wn_renderer_create(context, NULL, &renderer) == WN_OK);
    /* The sentence is written in one library and read in another. */
    REQUIRE(wn_renderer_draw(renderer, NULL, NULL) == WN_ERROR_ARGUMENT);
    REQUIRE(strstr(wn_last_error(), "wn_renderer_draw") != NULL);
}
#endif

#ifdef WITH_voxel
/* The file goes through zstd. */
static void use_voxel(void) {
    wn_voxel_world *world;
    const wn_voxel_save_desc save = {sizeof save, .path = "host.wnw"};
    REQUIRE(wn_voxel_world_create(NULL, &world) == WN_OK);
    REQUIRE(wn_voxel_set(world, 1, -2, 3, 7) == WN_OK);
    REQUIRE(wn_voxel_world_save(world, &save) == WN_OK);
    wn_voxel_world_destroy(world);

    uint16_t type = 0;
    REQUIRE(wn_voxel_world_open(NULL, save.path, &world) == WN_OK);
    REQUIRE(wn_voxel_get(world, 1, -2, 3, &type) == WN_OK && type == 7);
    wn_voxel_world_destroy(world);
}
#endif

#ifdef WITH_streaming
/* A stream starts threads. */
static void use_streaming(wn_context *context) {
    wn_renderer *renderer;
    wn_voxel_stream *stream;
    wn_voxel_stream_desc desc = {.struct_size = sizeof desc};
    REQUIRE(wn_renderer_create(context, NULL, &renderer) == WN_OK);
    REQUIRE(wn_voxel_world_create(NULL, &desc.world) == WN_OK);
    REQUIRE(wn_voxel_stream_create(renderer, &desc, &stream) == WN_OK);
    wn_voxel_stream_destroy(stream);
    wn_voxel_world_destroy(desc.world);
}
#endif

#ifdef WITH_assets
static void use_assets(wn_context *context) {
    static const char square[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    const wn_asset_desc desc = {sizeof desc, .bytes = square, .size = sizeof square - 1};
    wn_asset *asset;
    wn_renderer *renderer;
    wn_prefab *prefab;
    REQUIRE(wn_asset_load(&desc, &asset) == WN_OK && asset->triangles == 2);
    REQUIRE(wn_renderer_create(context, NULL, &renderer) == WN_OK);
    REQUIRE(wn_prefab_create(renderer, asset, NULL, &prefab) == WN_OK);
    REQUIRE(wn_prefab_place(prefab, NULL, NULL) == WN_OK);
    wn_asset_destroy(asset);
}
#endif

/* In loader.c: whether a call through the host's own loader works. */
bool loader_works(void);

int main(void) {
    open_gl();
    wn_context *context;
    const wn_context_desc desc = {sizeof desc, .get_proc = eglGetProcAddress};
    REQUIRE(wn_context_create(&desc, &context) == WN_OK);
#ifdef WITH_loader
    REQUIRE(loader_works());
#endif
    use_core(context);
#ifdef WITH_render
    use_render(context);
#endif
#ifdef WITH_voxel
    use_voxel();
#endif
#ifdef WITH_streaming
    use_streaming(context);
#endif
#ifdef WITH_assets
    use_assets(context);
#endif
    wn_context_destroy(context);
    return 0;
}
