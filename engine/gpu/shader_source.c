#include "gpu/shader_source.h"

#include "base/numbers.h"
#include "gpu/shader_log.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    wn_variant needs, excludes;
} switches[] = {
#define SWITCH_ROW(name, needs, excludes, effect) {#name, needs, excludes},
    WN_SWITCHES(SWITCH_ROW)
#undef SWITCH_ROW
};

static const char subgroup_prelude[] = "#extension GL_KHR_shader_subgroup_basic : require\n"
                                       "#extension GL_KHR_shader_subgroup_vote : require\n"
                                       "#extension GL_KHR_shader_subgroup_ballot : require\n"
                                       "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                                       "#define WN_SUBGROUPS 1\n";

/* Extensions come before all code, an insert's too, so no shader enables its own. */
static const char wide_prelude[] = "#ifdef GL_ARB_gpu_shader_int64\n"
                                   "#extension GL_ARB_gpu_shader_int64 : enable\n"
                                   "#define WN_WIDE_LOADS 1\n"
                                   "#endif\n";

/* A GPU gains nothing from 64-bit components. Nor is it worth the risk on Mesa 26's lavapipe, the
 * software driver with subgroups, whose compiler crashes on their stores at 16 lanes. */
static bool loads_wide(const wn_limits *limits, const wn_shader *shader) {
    return limits->software && !limits->subgroups && strstr(shader->text, "WN_WIDE_LOADS");
}

wn_result wn_check_variant(const char *label, wn_variant variant, wn_variant tested) {
    const wn_variant on = variant & tested, off = ~variant & tested;
    for (size_t i = 0; i < WN_COUNT_OF(switches); i++) {
        WN_CHECK(!(on >> i & 1) || !((switches[i].needs & off) | (switches[i].excludes & on)),
                 "%s: the switch %s lacks one that it needs, or has one that it excludes", label,
                 switches[i].name);
    }
    return WN_OK;
}

static void write_prelude(const wn_limits *limits, GLenum stage, const wn_shader *shader,
                          char *text, size_t size) {
    text[0] = '\0';
    if (stage == GL_COMPUTE_SHADER) {
        (void)snprintf(text, size, "%s%s#define WN_MAX_GROUPS %uu\n",
                       shader->tests_subgroups && limits->subgroups ? subgroup_prelude : "",
                       loads_wide(limits, shader) ? wide_prelude : "", limits->groups);
    }
}

static void write_switches(const wn_shader *shader, wn_variant variant, char *text, size_t size) {
    text[0] = '\0';
    for (size_t i = 0; i < WN_COUNT_OF(switches); i++) {
        if ((variant & shader->switches) >> i & 1) {
            const size_t used = strlen(text);
            (void)snprintf(text + used, size - used, "\n#define %s 1", switches[i].name);
        }
    }
}

static void append(wn_pieces *pieces, const char *text) {
    pieces->texts[pieces->count] = text;
    pieces->lengths[pieces->count++] = (GLint)strlen(text);
}

void wn_assemble(const wn_limits *limits, GLenum stage, const wn_stage_source *source,
                 wn_variant variant, wn_pieces *pieces) {
    const char *text = source->shader->text;
    const size_t version_length = strcspn(text, "\n") + 1;
    *pieces = (wn_pieces){.count = 1, .texts = {text}, .lengths = {(GLint)version_length}};
    write_prelude(limits, stage, source->shader, pieces->prelude, sizeof pieces->prelude);
    append(pieces, pieces->prelude);
    for (int i = 0; i < WN_MAX_INSERTS; i++) {
        if (source->inserts[i].text) {
            (void)snprintf(pieces->line_directives[i], sizeof pieces->line_directives[i],
                           "\n#line %d\n", (i + 1) * WN_LINES_PER_INSERT + 1);
            append(pieces, pieces->line_directives[i]);
            append(pieces, source->inserts[i].text);
        }
    }
    write_switches(source->shader, variant, pieces->switches, sizeof pieces->switches);
    append(pieces, pieces->switches);
    append(pieces, "\n#line 2\n");
    append(pieces, text + version_length);
}
