/* As with glvnd, the first vendor that can serve the surfaceless platform does, and only Mesa knows
 * of LIBGL_ALWAYS_SOFTWARE. A device, its display and its contexts are all one pointer. */
#include "mock.h"

#include <glad/egl.h>
#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PCI(ids, slot)                                                                             \
    "DRIVER=mock\nPCI_ID=" ids "\nPCI_SUBSYS_ID=1028:0A61\nPCI_SLOT_NAME=" slot "\n"
#define MESA "EGL_EXT_device_drm EGL_EXT_device_drm_render_node"
#define NVIDIA "EGL_NV_device_cuda EGL_EXT_device_drm"
#define GEFORCE PCI("10DE:2520", "0000:01:00.0")
#define LLVMPIPE "llvmpipe (LLVM 15.0.6, 256 bits)"

static const mock_device devices[] = {
    {'i', "Mesa Intel(R) Xe Graphics", MESA, PCI("8086:9A49", "0000:00:02.0"), 46, true},
    {'a', "AMD Radeon RX 6800", MESA, PCI("1002:73BF", "0000:0a:00.0"), 46, false},
    {'b', "AMD Radeon RX 6800 XT", MESA, PCI("1002:03BF", "0000:0b:00.0"), 45, false},
    {'n', "NVIDIA GeForce RTX 3060/PCIe/SSE2", NVIDIA, GEFORCE, 46, false},
    /* Mesa lists that GeForce too, and fails on it or falls back to the CPU. */
    {'x', NULL, MESA, GEFORCE, 0, false},
    {'y', LLVMPIPE, MESA, GEFORCE, 45, false},
    /* A server's, in a container that has no /dev/dri. */
    {'h', "NVIDIA H200/PCIe/SSE2", NVIDIA, NULL, 46, false},
    {'H', "NVIDIA H200/PCIe/SSE2", NVIDIA, NULL, 46, false},
    {'o', "Mesa Intel(R) HD Graphics 3000", MESA, PCI("8086:0116", "0000:00:02.0"), 33, true},
    {'p', "Tegra", MESA, "OF_FULLNAME=/bus@0/gpu@57000000\n", 46, false},
    {'s', LLVMPIPE, "EGL_MESA_device_software", NULL, 45, false},
};

static bool initialized[sizeof devices / sizeof *devices];
static const mock_device *current;

const mock_device *mock_find(char letter) {
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
        if (devices[i].letter == letter)
            return &devices[i];
    }
    return NULL;
}

static const char *letters(void) {
    const char *list = getenv("MOCK_DEVICES");
    return list ? list : "";
}

static EGLBoolean query_devices(EGLint room, const mock_device **found, EGLint *count) {
    for (*count = 0; *count < room && letters()[*count]; ++*count)
        found[*count] = mock_find(letters()[*count]);
    return EGL_TRUE;
}

static const char *query_device_string(const mock_device *device, EGLint name) {
    static char node[32];
    (void)snprintf(node, sizeof node, MOCK_NODE "%c", device->letter);
    bool is_node = name == 0x3233 || (name == 0x3377 && strstr(device->extensions, "render_node"));
    if (is_node)
        return device->uevent ? node : NULL;
    return name == EGL_EXTENSIONS ? device->extensions : NULL;
}

static const mock_device *get_platform_display(EGLenum platform, const mock_device *device,
                                               const EGLint *attributes) {
    (void)attributes;
    if (platform == EGL_PLATFORM_DEVICE_EXT)
        return device;
    const mock_device *first = mock_find(letters()[0]);
    bool is_mesa = first && strcmp(first->extensions, NVIDIA) != 0;
    return is_mesa && getenv("LIBGL_ALWAYS_SOFTWARE") ? mock_find('s') : first;
}

static EGLBoolean initialize(const mock_device *display, const EGLint *major, const EGLint *minor) {
    (void)major, (void)minor;
    return initialized[display - devices] = display->renderer != NULL;
}

static EGLBoolean terminate(const mock_device *display) {
    initialized[display - devices] = false;
    return EGL_TRUE;
}

static const char *query_string(const mock_device *display, EGLint name) {
    if (name == EGL_VERSION)
        return "1.5";
    return display ? "" : "EGL_EXT_platform_base EGL_EXT_platform_device";
}

static const mock_device *create_context(const mock_device *display, EGLConfig config,
                                         EGLContext share, const EGLint *attributes) {
    (void)config, (void)share;
    int version = 0;
    for (; *attributes != EGL_NONE; attributes += 2) {
        version += *attributes == EGL_CONTEXT_MAJOR_VERSION ? 10 * attributes[1] : 0;
        version += *attributes == EGL_CONTEXT_MINOR_VERSION ? attributes[1] : 0;
    }
    return initialized[display - devices] && version <= display->newest ? display : NULL;
}

static EGLBoolean make_current(EGLDisplay display, EGLSurface draw, EGLSurface read,
                               const mock_device *context) {
    (void)display, (void)draw, (void)read;
    current = context;
    return EGL_TRUE;
}

static const char *get_string(GLenum name) {
    if (!current)
        return NULL;
    return name == GL_RENDERER ? current->renderer : "4.5";
}

static void get_integer(GLenum name, GLint *value) {
    *value = name == GL_NUM_EXTENSIONS;
}

static const char *get_extension(void) {
    return "GL_MOCK_extension";
}

static EGLint get_error(void) {
    return EGL_SUCCESS;
}

static void *do_nothing(void) {
    return NULL;
}

#undef eglGetProcAddress
GLADapiproc eglGetProcAddress(const char *name);
GLADapiproc eglGetProcAddress(const char *name) {
    static const struct {
        const char *name;
        GLADapiproc function;
    } functions[] = {
        {"eglCreateContext", (GLADapiproc)create_context},
        {"eglGetError", (GLADapiproc)get_error},
        {"eglGetPlatformDisplayEXT", (GLADapiproc)get_platform_display},
        {"eglInitialize", (GLADapiproc)initialize},
        {"eglMakeCurrent", (GLADapiproc)make_current},
        {"eglQueryDeviceStringEXT", (GLADapiproc)query_device_string},
        {"eglQueryDevicesEXT", (GLADapiproc)query_devices},
        {"eglQueryString", (GLADapiproc)query_string},
        {"eglTerminate", (GLADapiproc)terminate},
        {"glGetIntegerv", (GLADapiproc)get_integer},
        {"glGetString", (GLADapiproc)get_string},
        {"glGetStringi", (GLADapiproc)get_extension},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (strcmp(functions[i].name, name) == 0)
            return functions[i].function;
    }
    return (GLADapiproc)do_nothing;
}
