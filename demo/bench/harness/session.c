#include "harness/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "report/json.h"

struct bench_resource {
    bench_resource *next;
    void *memory;
    GLuint buffer, program;
};

wn_context *bench_context(const bench *b) {
    return b->context;
}

const bench_settings *bench_get_settings(const bench *b) {
    return b->settings;
}

void bench_state_objects(bench *b, uint32_t objects) {
    json_set_number(b->result, "objects", objects);
}

uint32_t bench_objects(bench *b, uint32_t usual) {
    uint32_t objects = b->settings->objects ? b->settings->objects : usual;
    bench_state_objects(b, objects);
    return objects;
}

uint32_t bench_frames(const bench *b, uint32_t usual) {
    return b->settings->frames ? b->settings->frames : usual;
}

double bench_moving_share(const bench *b, double usual) {
    return b->settings->moving_share < 0.0 ? usual : b->settings->moving_share;
}

void bench_size(const bench *b, uint32_t size[2]) {
    if (b->settings->size[0] == 0)
        return;
    size[0] = b->settings->size[0];
    size[1] = b->settings->size[1];
}

void bench_progress(bench *b, const char *step, uint32_t done, uint32_t total) {
    bench_meter_show(&b->meter, step, done, total);
}

GLuint64 bench_timestamp(GLuint query) {
    GLuint64 ns = 0;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &ns);
    return ns;
}

double bench_ms_between(GLuint64 from_ns, GLuint64 to_ns) {
    return 1e-6 * (double)(int64_t)(to_ns - from_ns);
}

bool bench_fail(bench *b, const char *format, ...) {
    if (b->failed)
        return false;
    b->failed = true;

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(b->error.text, sizeof b->error.text, format, arguments);
    va_end(arguments);
    return false;
}

bool bench_ok(bench *b, wn_result result) {
    if (result == WN_NOT_READY)
        return bench_fail(b, "a result was not ready");
    return result == WN_OK || bench_fail(b, "%s", wn_last_error());
}

bool bench_failed(const bench *b) {
    return b->failed;
}

static bench_resource *new_resource(bench *b, bench_resource **list) {
    bench_resource *resource = calloc(1, sizeof *resource);
    if (!resource) {
        bench_fail(b, "out of memory");
        return NULL;
    }
    resource->next = *list;
    *list = resource;
    return resource;
}

void bench_release(bench_resource **list) {
    while (*list) {
        bench_resource *resource = *list;
        *list = resource->next;
        glDeleteBuffers(1, &resource->buffer);
        glDeleteProgram(resource->program);
        free(resource->memory);
        free(resource);
    }
}

void *bench_alloc_in(bench *b, bench_resource **list, size_t count, size_t size) {
    bench_resource *resource = new_resource(b, list);
    if (!resource)
        return NULL;
    resource->memory = calloc(count ? count : 1, size);
    if (!resource->memory)
        bench_fail(b, "out of memory for %zu items of %zu bytes", count, size);
    return resource->memory;
}

void *bench_alloc(bench *b, size_t count, size_t size) {
    return bench_alloc_in(b, &b->resources, count, size);
}

static GLuint new_buffer(bench *b, size_t bytes, const void *data, GLbitfield flags) {
    bench_resource *resource = new_resource(b, &b->resources);
    if (!resource)
        return 0;
    glCreateBuffers(1, &resource->buffer);
    glNamedBufferStorage(resource->buffer, (GLsizeiptr)(bytes ? bytes : 4), bytes ? data : NULL,
                         flags);
    GLenum error = glGetError();
    if (error == GL_NO_ERROR)
        return resource->buffer;
    bench_fail(b, "OpenGL error 0x%04X on making a buffer of %zu bytes", error, bytes);
    return 0;
}

GLuint bench_buffer(bench *b, size_t bytes, const void *data) {
    return new_buffer(b, bytes, data, GL_DYNAMIC_STORAGE_BIT);
}

void *bench_mapped_buffer(bench *b, size_t bytes, GLuint *buffer) {
    GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    *buffer = new_buffer(b, bytes, NULL, access | GL_CLIENT_STORAGE_BIT);
    void *memory = *buffer ? glMapNamedBufferRange(*buffer, 0, (GLsizeiptr)bytes, access) : NULL;
    if (!memory)
        bench_fail(b, "a buffer of %zu bytes could not be mapped", bytes);
    return memory;
}

GLuint bench_compile(bench *b, const char *name, const char *source) {
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;

    char log[512] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    glDeleteProgram(program);
    bench_fail(b, "the kernel %s did not compile: %s", name, log);
    return 0;
}

GLuint bench_kernel(bench *b, const char *name, const char *source) {
    bench_resource *resource = new_resource(b, &b->resources);
    if (!resource)
        return 0;
    resource->program = bench_compile(b, name, source);
    return resource->program;
}

static void play(bench *b, const bench_session_desc *desc) {
    wn_context_desc context = {.struct_size = sizeof context, .get_proc = desc->get_proc};
    if (!bench_ok(b, wn_context_create(&context, &b->context)))
        return;

    if (!desc->bench_case->run(b))
        bench_fail(b, "it stopped early");
    if (b->series_count == 0)
        bench_fail(b, "it timed nothing");
    if (b->settings->budget_given)
        bench_judge_budget(b);

    glUseProgram(0);
    bench_release(&b->resources);
    wn_context_destroy(b->context);
    GLenum error = glGetError();
    if (error != GL_NO_ERROR)
        bench_fail(b, "it raised OpenGL error 0x%04X", error);
}

cJSON *bench_run_case(const bench_session_desc *desc, demo_error *error) {
    const char *name = desc->bench_case->name;
    bench b = {.settings = desc->settings,
               .meter = bench_meter_start(name, desc->number, desc->count, desc->settings->quiet),
               .result = cJSON_CreateObject(),
               .trace = desc->trace};
    cJSON_AddStringToObject(b.result, "name", name);
    cJSON_AddStringToObject(b.result, "summary", desc->bench_case->summary);

    play(&b, desc);
    bench_meter_clear(&b.meter);
    if (!b.failed)
        return b.result;
    cJSON_Delete(b.result);
    demo_fail(error, "%s: %s", name, b.error.text);
    return NULL;
}
