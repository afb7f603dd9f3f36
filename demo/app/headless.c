#include "app/headless.h"

#include <glad/egl.h>
#include <glad/gl.h>

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

enum {
    MAX_DEVICES = 16,
    CORE = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
    COMPATIBILITY = EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
};

/* Function pointers and the display belong to the process, whichever thread asks first. */
static pthread_once_t once = PTHREAD_ONCE_INIT;
static PFNEGLGETPROCADDRESSPROC get_proc;
static EGLDisplay display;
static const char *failure;

wn_gl_proc headless_get_proc(const char *name) {
    return get_proc(name);
}

static EGLContext create_context(EGLint profile, bool debug) {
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
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
            return context;
        }
        if (context) {
            eglDestroyContext(display, context);
        }
    }
    return EGL_NO_CONTEXT;
}

static void destroy_context(EGLContext context) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

static bool try_display(EGLenum platform, void *native) {
    display = eglGetPlatformDisplayEXT(platform, native, NULL);
    if (!display || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    EGLContext context =
        gladLoadEGL(display, headless_get_proc) ? create_context(CORE, false) : NULL;
    if (!context) {
        eglTerminate(display);
        return false;
    }
    gladLoadGL(headless_get_proc);
    destroy_context(context);
    return true;
}

static bool try_devices(void) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!GLAD_EGL_EXT_platform_device || !eglQueryDevicesEXT ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        /* Mesa's software device ignores the choice of driver; the surfaceless platform
         * obeys it. */
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        const bool software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!software && try_display(EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

static void find_display(void) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!symbol) {
        failure = "libEGL.so.1 is not installed";
        return;
    }
    memcpy(&get_proc, &symbol, sizeof get_proc);
    if (!gladLoadEGL(EGL_NO_DISPLAY, headless_get_proc) || !GLAD_EGL_EXT_platform_base) {
        failure = "EGL has no driver that runs without a display";
        return;
    }
    eglQueryDevicesEXT = (PFNEGLQUERYDEVICESEXTPROC)get_proc("eglQueryDevicesEXT");
    eglQueryDeviceStringEXT = (PFNEGLQUERYDEVICESTRINGEXTPROC)get_proc("eglQueryDeviceStringEXT");
    if (!try_devices() && !try_display(EGL_PLATFORM_SURFACELESS_MESA, NULL)) {
        failure = "no EGL driver offers OpenGL 4.5 without a display";
    }
}

const char *headless_open(headless *gl, bool debug) {
    *gl = (headless){0};
    pthread_once(&once, find_display);
    if (failure) {
        return failure;
    }
    *gl = (headless){.display = display, .context = create_context(CORE, debug)};
    return gl->context ? NULL : "the driver refused an OpenGL context";
}

const char *headless_push_compatibility(headless *gl) {
    *gl = (headless){.display = display, .previous = eglGetCurrentContext()};
    gl->context = create_context(COMPATIBILITY, false);
    return gl->context ? NULL : "the driver has no compatibility profile of OpenGL 4.5";
}

void headless_close(headless *gl) {
    if (gl->context) {
        destroy_context(gl->context);
    }
    if (gl->previous) {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->previous);
    }
    *gl = (headless){0};
}

bool driver_is_software(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; renderer && i < sizeof names / sizeof names[0]; i++) {
        if (strstr(renderer, names[i])) {
            return true;
        }
    }
    return false;
}
