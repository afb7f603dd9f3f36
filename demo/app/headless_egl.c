#include "app/headless.h"

#include <glad/egl.h>
#include <glad/gl.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/headless_prime.h"
#include "common/error.h"

enum {
    MAX_GPUS = HEADLESS_MAX_DEVICES - 2,
    CORE = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
    COMPATIBILITY = EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
    DRM_DEVICE_FILE = 0x3233,     /* of EGL_EXT_device_drm */
    DRM_RENDER_NODE_FILE = 0x3377 /* of EGL_EXT_device_drm_render_node */
};

/* A way to a display. It is tried only when it matters, since that wakes a laptop's second GPU. */
typedef struct candidate {
    EGLDeviceEXT device; /* NULL for the surfaceless platform */
    bool tried;
    EGLDisplay display; /* NULL if it is of no use */
    headless_device about;
} candidate;

/* Function pointers and the display belong to the process, whichever thread asks first. */
static pthread_once_t loaded = PTHREAD_ONCE_INIT, settled = PTHREAD_ONCE_INIT;
static PFNEGLGETPROCADDRESSPROC get_proc;
static const char *failure;
/* The GPUs, then the surfaceless platform, then Mesa's software device. That device comes last as
 * it ignores GALLIUM_DRIVER, which the surfaceless platform obeys. */
static candidate candidates[HEADLESS_MAX_DEVICES];
static prime_gpu gpus[MAX_GPUS];
static size_t candidate_count, gpu_count;
static candidate *listed[HEADLESS_MAX_DEVICES];
static candidate *chosen;

wn_gl_proc headless_get_proc(const char *name) {
    return get_proc(name);
}

static EGLContext create_context(EGLDisplay display, EGLint profile, bool debug) {
    eglBindAPI(EGL_OPENGL_API);
    for (EGLint minor = 6; minor >= 5; minor--) {
        const EGLint attributes[][2] = {
            {EGL_CONTEXT_MAJOR_VERSION, 4},
            {EGL_CONTEXT_MINOR_VERSION, minor},
            {EGL_CONTEXT_OPENGL_PROFILE_MASK, profile},
            {EGL_CONTEXT_OPENGL_DEBUG, debug},
            {EGL_NONE, EGL_NONE},
        };
        EGLContext context = eglCreateContext(display, NULL, EGL_NO_CONTEXT, attributes[0]);
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
            return context;
        if (context)
            eglDestroyContext(display, context);
    }
    return EGL_NO_CONTEXT;
}

static void destroy_context(EGLDisplay display, EGLContext context) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

/* ---- Finding the devices -------------------------------------------------------------------- */

static bool has_extension(EGLDeviceEXT device, const char *name) {
    const char *extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, name);
}

static void add_gpu(EGLDeviceEXT device) {
    const char *node = eglQueryDeviceStringEXT(device, DRM_RENDER_NODE_FILE);
    prime_gpu *gpu = &gpus[gpu_count++];
    *gpu = prime_identify(node ? node : eglQueryDeviceStringEXT(device, DRM_DEVICE_FILE));
    gpu->nvidia_driver = has_extension(device, "EGL_NV_device_cuda");
    candidate *added = &candidates[candidate_count++];
    *added = (candidate){.device = device, .about.name = "a GPU"};
    (void)snprintf(added->about.address, sizeof added->about.address, "%s%s%s", gpu->tag,
                   gpu->ids[0] ? " " : "", gpu->ids);
}

static void find_candidates(void) {
    EGLDeviceEXT devices[MAX_GPUS];
    EGLDeviceEXT software = NULL;
    EGLint count = 0;
    eglQueryDevicesEXT = (PFNEGLQUERYDEVICESEXTPROC)get_proc("eglQueryDevicesEXT");
    eglQueryDeviceStringEXT = (PFNEGLQUERYDEVICESTRINGEXTPROC)get_proc("eglQueryDeviceStringEXT");
    if (!GLAD_EGL_EXT_platform_device || !eglQueryDevicesEXT ||
        !eglQueryDevicesEXT(MAX_GPUS, devices, &count))
        count = 0;
    for (EGLint i = 0; i < count; i++) {
        if (has_extension(devices[i], "EGL_MESA_device_software"))
            software = devices[i];
        else
            add_gpu(devices[i]);
    }
    candidates[candidate_count++] = (candidate){.device = NULL};
    if (software)
        candidates[candidate_count++] = (candidate){.device = software};
}

static void load_egl(void) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    memcpy(&get_proc, &symbol, sizeof get_proc);
    if (!symbol)
        failure = "libEGL.so.1 is not installed";
    else if (!gladLoadEGL(EGL_NO_DISPLAY, headless_get_proc) || !GLAD_EGL_EXT_platform_base)
        failure = "EGL has no driver that runs without a display";
    else
        find_candidates();
}

/* Returns NULL, or what is wrong with the display. */
static const char *examine(EGLDisplay display, bool is_gpu, headless_device *about) {
    EGLContext context =
        gladLoadEGL(display, headless_get_proc) ? create_context(display, CORE, false) : NULL;
    if (!context)
        return "has no OpenGL 4.5";
    gladLoadGL(headless_get_proc);
    /* Mesa falls back to the CPU for a GPU that it has no driver for. */
    bool fell_back = is_gpu && driver_is_software();
    if (!fell_back) {
        (void)snprintf(about->name, sizeof about->name, "%s", driver_name());
        about->software = driver_is_software();
    }
    destroy_context(display, context);
    return fell_back ? "has no driver" : NULL;
}

static bool works(candidate *self) {
    if (self->tried)
        return self->display != NULL;
    self->tried = true;
    EGLDisplay display = eglGetPlatformDisplayEXT(
        self->device ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA, self->device, NULL);
    if (!display || !eglInitialize(display, NULL, NULL)) {
        self->about.problem = "has no driver, or this user may not open it";
        return false;
    }
    self->about.problem = examine(display, self < candidates + gpu_count, &self->about);
    if (self->about.problem)
        eglTerminate(display);
    else
        self->display = display;
    return self->display != NULL;
}

/* ---- Choosing one --------------------------------------------------------------------------- */

static candidate *first_that_works(bool only_software) {
    for (size_t i = only_software ? gpu_count : 0; i < candidate_count; i++) {
        if (works(&candidates[i]) && (candidates[i].about.software || !only_software))
            return &candidates[i];
    }
    return NULL;
}

/* The first driver that works on a GPU. */
static candidate *driver_of(size_t gpu) {
    for (size_t i = 0; gpu < gpu_count && i < gpu_count; i++) {
        if (prime_is_same(&gpus[i], &gpus[gpu]) && works(&candidates[i]))
            return &candidates[i];
    }
    return NULL;
}

/* `*unmet` is the variable that asked for a GPU in vain, or NULL. */
static candidate *find_usual(const char **unmet) {
    *unmet = NULL;
    if (prime_wants_software())
        return first_that_works(true);
    size_t gpu = 0;
    const char *variable = prime_choose(gpus, gpu_count, &gpu);
    candidate *asked_for = variable ? driver_of(gpu) : NULL;
    if (asked_for)
        return asked_for;
    *unmet = variable;
    return first_that_works(false);
}

static const char *why_none_works(void) {
    return prime_wants_software()
               ? "LIBGL_ALWAYS_SOFTWARE is set, and EGL has no software driver with OpenGL 4.5"
               : "no EGL driver offers OpenGL 4.5 without a display";
}

static void settle(void) {
    if (failure)
        return;
    const char *unmet = NULL;
    chosen = chosen ? chosen : find_usual(&unmet);
    if (!chosen) {
        failure = why_none_works();
        return;
    }
    if (unmet)
        demo_warn("%s=%s names no GPU that works, so this runs on %s (see --device list)", unmet,
                  getenv(unmet), chosen->about.name);
    bool tried_others = false;
    for (candidate *other = candidates; other < candidates + candidate_count; other++) {
        tried_others = tried_others || (other->tried && other != chosen);
        if (other->display && other->display != chosen->display)
            eglTerminate(other->display);
    }
    if (tried_others) /* the loaders hold the extensions of the last one */
        failure = examine(chosen->display, false, &chosen->about);
}

/* Leaves out a driver that fails on a GPU where another works, and second ways to one device. */
static bool is_worth_listing(size_t index, size_t listed_count) {
    candidate *self = &candidates[index];
    if (index < gpu_count)
        return works(self) || !driver_of(index);
    for (size_t i = 0; i < listed_count; i++) {
        const headless_device *other = &listed[i]->about;
        if (self->device ? other->software
                         : works(self) && strcmp(other->name, self->about.name) == 0)
            return false;
    }
    return works(self);
}

const char *headless_list_devices(headless_device devices[HEADLESS_MAX_DEVICES], size_t *count) {
    *count = 0;
    pthread_once(&loaded, load_egl);
    if (failure)
        return failure;
    const char *unmet;
    const candidate *usual = find_usual(&unmet);
    for (size_t i = 0; i < candidate_count; i++) {
        if (is_worth_listing(i, *count)) {
            listed[*count] = &candidates[i];
            devices[*count] = candidates[i].about;
            devices[(*count)++].usual = usual == &candidates[i];
        }
    }
    return *count > 0 ? NULL : why_none_works();
}

void headless_use_device(size_t index) {
    chosen = listed[index];
}

const char *headless_window_advice(void) {
    return "The desktop chooses a window's GPU. To change it, set DRI_PRIME=1, or for NVIDIA's "
           "driver __NV_PRIME_RENDER_OFFLOAD=1 and __GLX_VENDOR_LIBRARY_NAME=nvidia.";
}

/* ---- Contexts ------------------------------------------------------------------------------- */

const char *headless_open(headless *gl, bool debug) {
    *gl = (headless){0};
    pthread_once(&loaded, load_egl);
    pthread_once(&settled, settle);
    if (failure)
        return failure;
    gl->display = chosen->display;
    gl->context = create_context(gl->display, CORE, debug);
    return gl->context ? NULL : "the driver refused an OpenGL context";
}

const char *headless_push_compatibility(headless *gl) {
    *gl = (headless){.display = chosen->display, .previous = eglGetCurrentContext()};
    gl->context = create_context(gl->display, COMPATIBILITY, false);
    return gl->context ? NULL : "the driver has no compatibility profile of OpenGL 4.5";
}

void headless_close(headless *gl) {
    if (gl->context)
        destroy_context(gl->display, gl->context);
    if (gl->previous)
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->previous);
    *gl = (headless){0};
}
