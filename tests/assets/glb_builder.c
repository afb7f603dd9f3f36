#include "assets/glb_builder.h"

#include <meshoptimizer.h>
#include <stb_image_write.h>

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void add_item(char *list, const char *format, ...) {
    const size_t length = strlen(list);
    va_list arguments;
    va_start(arguments, format);
    list[length] = ',';
    (void)vsnprintf(list + length + (length > 0), GLB_ROOM - length - 1, format, arguments);
    va_end(arguments);
}

static size_t add_bytes(glb_builder *glb, const void *bytes, size_t size) {
    const size_t offset = glb->binary_size;
    assert(offset + size <= GLB_ROOM);
    memcpy(glb->binary + offset, bytes, size);
    glb->binary_size = (offset + size + 3) / 4 * 4;
    return offset;
}

int glb_view(glb_builder *glb, const void *bytes, size_t size, const char *more) {
    add_item(glb->views, "{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}",
             add_bytes(glb, bytes, size), size, more);
    return glb->view_count++;
}

void glb_accessor(glb_builder *glb, int type, int components, size_t count, const void *items,
                  const char *more) {
    static const char *const shapes[17] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    const size_t size = type < GLB_SHORT ? 1 : type < GLB_UINT ? 2 : 4;
    add_item(glb->accessors, "{'bufferView':%d,'componentType':%d,'type':'%s','count':%zu%s}",
             glb_view(glb, items, size * components * count, ""), type, shapes[components], count,
             more);
}

void glb_accessor_json(glb_builder *glb, const char *json) {
    add_item(glb->accessors, "%s", json);
}

void glb_compressed(glb_builder *glb, const char *mode, const char *filter, const void *bytes,
                    size_t size, size_t stride, const char *accessor_members, size_t count) {
    add_item(glb->views,
             "{'buffer':1,'byteLength':%zu,'byteStride':%zu,'extensions':{'EXT_meshopt_compression'"
             ":{'buffer':0,"
             "'byteOffset':%zu,'byteLength':%zu,'byteStride':%zu,'count':%zu,'mode':'%s','filter':'"
             "%s'}}}",
             stride * count, stride, add_bytes(glb, bytes, size), size, stride, count, mode,
             filter);
    add_item(glb->accessors, "{'bufferView':%d,'count':%zu,%s}", glb->view_count++, count,
             accessor_members);
}

static void take_png(void *glb, void *bytes, int size) {
    glb_view(glb, bytes, (size_t)size, "");
}

int glb_png(glb_builder *glb, int width, int height, const uint8_t *rgba) {
    stbi_write_png_to_func(take_png, glb, width, height, 4, rgba, 0);
    return glb->view_count - 1;
}

void glb_finish(glb_builder *glb, const char *members) {
    char *json = (char *)glb->file + 20;
    size_t length = (size_t)snprintf(json, 3 * GLB_ROOM - 32,
                                     "{'asset':{'version':'2.0'},%s,'accessors':[%s],'bufferViews':"
                                     "[%s],'buffers':[{'byteLength':%zu},{'byteLength':0}]}   ",
                                     members, glb->accessors, glb->views, glb->binary_size);
    assert(length < 3 * GLB_ROOM - 32);
    length -= length % 4;
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    glb->file_size = 28 + length + glb->binary_size;
    memcpy(
        glb->file,
        (const uint32_t[]){0x46546c67, 2, (uint32_t)glb->file_size, (uint32_t)length, 0x4e4f534a},
        20);
    memcpy(json + length, (const uint32_t[]){(uint32_t)glb->binary_size, 0x004e4942}, 8);
    memcpy(json + length + 8, glb->binary, glb->binary_size);
}

/* Accessors 0 to 2: a bumpy sheet's compressed positions, its coordinates and compressed indices.
 */
static void add_sheet(glb_builder *glb) {
    enum { SIDE = 5, CELLS = (SIDE - 1) * (SIDE - 1) };
    float positions[SIDE * SIDE][3], uvs[SIDE * SIDE][2];
    uint32_t indices[6 * CELLS];
    uint8_t packed[2048];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t row = i / SIDE;
        uvs[i][0] = positions[i][0] = (float)(i % SIDE);
        uvs[i][1] = positions[i][2] = (float)row;
        positions[i][1] = i % 7 ? 0 : 0.1f;
    }
    for (uint32_t i = 0; i < 6 * CELLS; i++) {
        indices[i] =
            i / 6 + i / 6 / (SIDE - 1) + (const uint32_t[]){0, SIDE, 1, 1, SIDE, SIDE + 1}[i % 6];
    }
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, positions, SIDE * SIDE,
                                             sizeof *positions);
    glb_compressed(glb, "ATTRIBUTES", "NONE", packed, size, sizeof *positions,
                   "'componentType':5126,'type':'VEC3'", SIDE * SIDE);
    glb_accessor(glb, GLB_FLOAT, 2, SIDE * SIDE, uvs, "");
    size = meshopt_encodeIndexBuffer(packed, sizeof packed, indices, 6 * CELLS);
    glb_compressed(glb, "TRIANGLES", "NONE", packed, size, 2,
                   "'componentType':5123,'type':'SCALAR'", 6 * CELLS);
}

void glb_sample(glb_builder *glb) {
    memset(glb, 0, sizeof *glb);
    add_sheet(glb);
    GLB_FLOATS(glb, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);                                       /* 3 */
    glb_accessor(glb, GLB_UBYTE, 4, 3, (const uint8_t[12]){0, 1, [5] = 1, [8] = 1}, ""); /* 4 */
    glb_accessor(glb, GLB_UBYTE, 4, 3, (const uint8_t[12]){128, 127, [4] = 255, [8] = 255},
                 ",'normalized':true");
    GLB_FLOATS(glb, 1, 0, 1, 2); /* 6 */
    glb_accessor_json(glb, "{'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,"
                           "'indices':{'bufferView':4,'componentType':5121},'values':{'bufferView':"
                           "3,'byteOffset':12}}}");
    glb_png(glb, 2, 1, (const uint8_t[]){255, 0, 0, 255, 128, 128, 255, 0}); /* view 7 */
    glb_finish(
        glb,
        "'extensionsUsed':['KHR_lights_punctual','KHR_materials_sheen'],'scene':0,'scenes':[{'"
        "nodes':[0,3]}],"
        "'nodes':[{'name':'root','children':[1,2],'matrix':[-1,0,0,0,0,2,0,0,0,0,1,0,1,2,3,1]},"
        "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':3}}}},"
        "{'camera':0,'rotation':[0,1,0,0],'extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'mesh':1,'skin':0,'weights':[0.5],'scale':[1,2,1],'translation':[0,0,1]}],"
        "'meshes':[{'name':'sheet','primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'"
        "TEXCOORD_1':1},'indices':2,'material':0},"
        "{'attributes':{'POSITION':0,'COLOR_0':0},'mode':5,'material':1},{'attributes':{'POSITION':"
        "0},'mode':1}]},"
        "{'primitives':[{'attributes':{'POSITION':3,'NORMAL':3,'JOINTS_0':4,'WEIGHTS_0':5},'"
        "targets':[{'POSITION':7}]}]}],"
        "'skins':[{'joints':[0,2]}],'cameras':[{'type':'perspective','perspective':{'yfov':1,'"
        "znear':0.1}}],"
        "'animations':[{'samplers':[{'input':6,'output':3}],'channels':[{'sampler':0,'target':{'"
        "node':2,'path':'scale'}}]}],"
        "'materials':[{'alphaMode':'MASK','normalTexture':{'index':0,'texCoord':1},'"
        "pbrMetallicRoughness':{'baseColorTexture':"
        "{'index':0,'extensions':{'KHR_texture_transform':{'scale':[2,3]}}}}},"
        "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'specularGlossinessTexture':{'index'"
        ":0}}}}],"
        "'textures':[{'source':0,'sampler':0}],'samplers':[{'wrapS':33071}],'images':[{'bufferView'"
        ":7}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','spot':{}}]}}");
}

/* Accessors 0 to 7: a strip with its joints and weights, the inverse binds, and a triangle. Each
 * has coordinates that tell its vertices apart. */
static void add_animated_meshes(glb_builder *glb) {
    GLB_FLOATS(glb, 3, 0, 0, 0, 0.5f, 0, 0, 0, 1, 0, 0.5f, 1, 0, 0, 2, 0, 0.5f, 2, 0.25f);
    GLB_FLOATS(glb, 2, 0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0);
    glb_accessor(glb, GLB_UBYTE, 4, 6, (const uint8_t[24]){[8] = 1, [13] = 1, [16] = 1, [20] = 1},
                 "");
    GLB_FLOATS(glb, 4, 1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 0.25f, 0.75f, 0, 0, 1, 0, 0, 0, 1,
               0, 0, 0);
    GLB_FLOATS(glb, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0,
               0, 1, 0, 0, -1, 0, 1);
    GLB_FLOATS(glb, 3, 0, 0, 0, 0.5f, 0, 0, 0, 0.75f, 0.25f);
    GLB_FLOATS(glb, 2, 0, 1, 1, 1, 2, 1);
    GLB_FLOATS(glb, 3, 0, 0, 0, 2, 0, 0, 4, 1, 0); /* the instances' places */
}

void glb_animated_sample(glb_builder *glb) {
    const float half = 0.70710678f;
    memset(glb, 0, sizeof *glb);
    add_animated_meshes(glb);
    GLB_FLOATS(glb, 1, 0, 0.5f, 1.5f);                                    /* 8 */
    GLB_FLOATS(glb, 4, 0, 0, 0, 1, half, 0, 0, half, 0, -half, 0, -half); /* 9 */
    GLB_FLOATS(glb, 3, 0, 0, 0, 300, 5, 0, 1000, 0, 0);                   /* 10 */
    GLB_FLOATS(glb, 3, 0, 0, 0, 1, 2, 1, 0.5f, 0.5f, 0.5f);               /* 11 */
    GLB_FLOATS(glb, 1, 0.25f, 1);                                         /* 12 */
    GLB_FLOATS(glb, 4, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0.5f, 0, 0, half, 0, half, 0, 0, 0,
               0); /* 13 */
    glb_finish(glb,
               "'nodes':[{'name':'stage','children':[1,5,6],'translation':[1,0,2],'rotation':[0,0."
               "6,0,0.8],'scale':[2,2,2]},"
               "{'name':'hip','children':[2],'translation':[0,0.5,0]},"
               "{'name':'knee','children':[3,4],'translation':[0,1,0],'rotation':[0,0,0.28,0.96]},"
               "{'name':'sword','mesh':1,'translation':[0,1,0],'scale':[-1,1,1]},"
               "{'name':'rotor','mesh':1,'translation':[0.5,0,0.5]},"
               "{'mesh':0,'skin':0},{'mesh':0,'skin':1},"
               "{'name':'train','children':[8],'translation':[0,0,-3]},"
               "{'mesh':1,'translation':[0,1,0],'extensions':{'EXT_mesh_gpu_instancing':{'"
               "attributes':{'TRANSLATION':7}}}},"
               "{'name':'door','mesh':1,'translation':[-3,0,0]},"
               "{'name':'balloon','mesh':1,'translation':[-3,3,0],'scale':[0,0,0]},"
               "{'name':'rock','mesh':1,'translation':[5,0,5]}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'JOINTS_0':2,'"
               "WEIGHTS_0':3},'mode':5}]},"
               "{'primitives':[{'attributes':{'POSITION':5,'TEXCOORD_0':6}}]}],"
               "'skins':[{'joints':[1,2],'inverseBindMatrices':4},{'joints':[1,2],'"
               "inverseBindMatrices':4}],"
               "'animations':[{'name':'bend','samplers':[{'input':8,'output':9},{'input':12,'"
               "output':13,'interpolation':'CUBICSPLINE'}],"
               "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}},{'sampler':0,'"
               "target':{'node':4,'path':'rotation'}},"
               "{'sampler':1,'target':{'node':1,'path':'rotation'}},{'sampler':1,'target':{'node':"
               "9,'path':'rotation'}}]},"
               "{'name':'travel','samplers':[{'input':8,'output':10},{'input':8,'output':9}],"
               "'channels':[{'sampler':0,'target':{'node':7,'path':'translation'}},{'sampler':1,'"
               "target':{'node':7,'path':'rotation'}}]},"
               "{'name':'blink','samplers':[{'input':8,'output':11,'interpolation':'STEP'}],"
               "'channels':[{'sampler':0,'target':{'node':10,'path':'scale'}},{'sampler':0,'target'"
               ":{'node':4,'path':'scale'}}]}]");
}

const char obj_sample[] = "mtllib sample.mtl\no box lid\nv 0 0 0 1 0 0\nv 1 0 0 1 1 0\nv 1 1 0 0 1 "
                          "0\nv .5 1.5e0 0 0 0 1\n"
                          "v 0 1 0 1 1 1\nvt 0 0\nvt 1 0.5\nvn 0 0 1\nusemtl red paint\ns 1\nf 1/1 "
                          "2/2 3/1 4/2 5/1\ng side\n"
                          "s off\nusemtl glass\nf 1//1 \\\n -4//1 3//1\nf 3 4 5\nl 1 2\n";
const char mtl_sample[] =
    "newmtl red paint\nKd 1 0 0\nKs 0.5\nNs 30\nmap_Kd -s 2 2 -clamp on gone.png\n"
    "newmtl glass\nd 0.5\nKe 0 0 1\nPr 0.25\nbump -bm 2 gone.png\naniso 1\n";
