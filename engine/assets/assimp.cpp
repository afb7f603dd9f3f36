/* PLY, STL, FBX and all else that assimp reads: their meshes, hierarchy and plain materials. */
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

extern "C" {
#include "assets/files.h"
#include "assets/nodes.h"
}

namespace {

struct reading {
    wn_loader *loader;
    const aiScene *scene;
    std::map<std::vector<unsigned>, uint32_t> meshes; /* the loader's, by assimp's in each */
    std::map<const aiTexture *, uint32_t> images;
};

} // namespace

static wn_result read_map(reading *from, const aiMaterial &material, aiTextureType type,
                          wn_asset_map *map) {
    aiString name;
    if (material.GetTexture(type, 0, &name) != AI_SUCCESS) {
        return WN_OK;
    }
    const aiTexture *inside = from->scene->GetEmbeddedTexture(name.C_Str());
    if (!inside) {
        return wn_add_image_file(from->loader, name.C_Str(), &map->image);
    }
    if (!from->images.count(inside)) {
        /* A height of 0 means that it is a file, of `mWidth` bytes. */
        const size_t size = inside->mHeight == 0 ? inside->mWidth : 0;
        uint8_t *copy;
        WN_TRY(WN_NEW(&from->loader->task->scratch, copy, size));
        std::copy_n(reinterpret_cast<const uint8_t *>(inside->pcData), size, copy);
        WN_TRY(wn_add_image(from->loader, name.C_Str(), {copy, size}, &from->images[inside]));
    }
    map->image = from->images[inside];
    return WN_OK;
}

static float fraction(float value) {
    return value > 0 ? std::min(value, 1.0f) : 0;
}

static wn_result read_material(reading *from, const aiMaterial &material) {
    aiString name;
    aiColor3D color(1, 1, 1), emissive(0, 0, 0);
    float opacity = 1, metallic = 0, roughness = 1;
    material.Get(AI_MATKEY_NAME, name);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    material.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
    material.Get(AI_MATKEY_OPACITY, opacity);
    material.Get(AI_MATKEY_METALLIC_FACTOR, metallic);
    material.Get(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
    uint32_t index;
    WN_TRY(wn_add_material(from->loader, name.C_Str(), &index));
    wn_draft_material *draft = &from->loader->materials[index];
    wn_asset_material *own = &draft->material;
    draft->model = WN_CLASSIC;
    for (unsigned i = 0; i < 3; i++) {
        own->color[i] = fraction(color[i]);
        own->emissive[i] = fraction(emissive[i]);
    }
    own->color[3] = fraction(opacity);
    own->metallic = fraction(metallic);
    own->roughness = fraction(roughness);
    WN_TRY(read_map(from, material, aiTextureType_DIFFUSE, &own->color_map));
    WN_TRY(read_map(from, material, aiTextureType_EMISSIVE, &own->emissive_map));
    WN_TRY(read_map(from, material, aiTextureType_NORMALS, &own->normal_map));
    WN_TRY(read_map(from, material, aiTextureType_DIFFUSE_ROUGHNESS, &draft->roughness_map));
    WN_TRY(read_map(from, material, aiTextureType_METALNESS, &draft->metallic_map));
    bool more = material.GetTextureCount(aiTextureType_DIFFUSE) > 1;
    for (const aiTextureType type :
         {aiTextureType_SPECULAR, aiTextureType_HEIGHT, aiTextureType_SHININESS,
          aiTextureType_DISPLACEMENT, aiTextureType_LIGHTMAP, aiTextureType_REFLECTION,
          aiTextureType_AMBIENT_OCCLUSION, aiTextureType_UNKNOWN}) {
        more |= material.GetTextureCount(type) > 0;
    }
    WN_TRY(more ? wn_warn(from->loader, "the material '%s' has maps of kinds that are left out",
                          own->name)
                : WN_OK);
    return read_map(from, material, aiTextureType_OPACITY, &draft->opacity_map);
}

static wn_result fill_part(wn_loader *loader, const aiMesh &mesh, wn_draft_part *part) {
    WN_TRY(wn_count_triangles(loader, mesh.mNumFaces));
    WN_TRY(mesh.HasTextureCoords(1)
               ? wn_warn(loader, "second coordinates are read only from glTF, and are left out")
               : WN_OK);
    WN_TRY(WN_NEW(loader->kept, part->indices, size_t{3} * mesh.mNumFaces));
    for (const aiFace *face = mesh.mFaces; face < mesh.mFaces + mesh.mNumFaces; face++) {
        if (face->mNumIndices == 3) {
            std::copy_n(face->mIndices, 3, part->indices + part->index_count);
            part->index_count += 3;
        }
    }
    uint32_t *used;
    WN_TRY(wn_renumber(&loader->task->scratch, part->indices, part->index_count, &used,
                       &part->vertex_count));
    const aiVector3D *const vectors[] = {mesh.mVertices, mesh.mNormals, mesh.mTextureCoords[0]};
    for (size_t stream = WN_POSITIONS; stream <= WN_UVS; stream++) {
        WN_TRY(vectors[stream] ? wn_part_add_stream(loader->kept, part, stream) : WN_OK);
        for (size_t i = 0; vectors[stream] && i < part->vertex_count; i++) {
            std::memcpy(wn_attribute(part, stream, i), &vectors[stream][used[i]],
                        wn_stream_width(stream) * sizeof(float));
        }
    }
    WN_TRY(mesh.mColors[0] ? wn_part_add_stream(loader->kept, part, WN_COLORS) : WN_OK);
    for (size_t i = 0; mesh.mColors[0] && i < size_t{4} * part->vertex_count; i++) {
        const float value = mesh.mColors[0][used[i / 4]][i % 4];
        part->streams[WN_COLORS][i] = i % 4 == 3 ? value : wn_srgb_to_linear(value);
    }
    wn_zone_free(&loader->task->scratch, used);
    return WN_OK;
}

/* `*mesh` stays as it is for a node without triangles. */
static wn_result find_mesh(reading *from, const aiNode &node, uint32_t *mesh) {
    std::vector<unsigned> parts;
    for (unsigned i = 0; i < node.mNumMeshes; i++) {
        const aiMesh &part = *from->scene->mMeshes[node.mMeshes[i]];
        if (std::any_of(part.mFaces, part.mFaces + part.mNumFaces,
                        [](const aiFace &face) { return face.mNumIndices == 3; })) {
            parts.push_back(node.mMeshes[i]);
        } else {
            WN_TRY(wn_warn(from->loader, "points and lines are left out"));
        }
        WN_TRY(part.HasBones() || part.mNumAnimMeshes
                   ? wn_warn(from->loader,
                             "skins and morph targets are read only from glTF, and are left out")
                   : WN_OK);
    }
    if (!parts.empty() && !from->meshes.count(parts)) {
        uint32_t &made = from->meshes[parts];
        WN_TRY(wn_add_mesh(from->loader, node.mName.C_Str(), parts.size(), &made));
        for (const unsigned index : parts) {
            const aiMesh &part = *from->scene->mMeshes[index];
            WN_TRY(fill_part(from->loader, part,
                             wn_add_part(&from->loader->meshes[made], part.mMaterialIndex)));
        }
    }
    *mesh = parts.empty() ? *mesh : from->meshes[parts];
    return WN_OK;
}

static wn_result read_nodes(reading *from) {
    wn_loader *loader = from->loader;
    std::vector<std::pair<const aiNode *, uint32_t>> waiting = {
        {from->scene->mRootNode, WN_ASSET_NONE}};
    for (size_t i = 0; i < waiting.size(); i++) {
        const aiNode &node = *waiting[i].first;
        double local[16];
        uint32_t index;
        for (unsigned k = 0; k < 16; k++) {
            local[k] = node.mTransformation[k % 4][k / 4];
        }
        WN_TRY(wn_add_node(loader, node.mName.C_Str(), local, &index));
        wn_node_decompose(&loader->nodes[index]);
        loader->nodes[index].parent = waiting[i].second;
        WN_TRY(find_mesh(from, node, &loader->nodes[index].mesh));
        for (unsigned k = 0; k < node.mNumChildren; k++) {
            waiting.emplace_back(node.mChildren[k], index);
        }
    }
    WN_TRY(wn_link_nodes(loader));
    WN_TRY(wn_reserve_instances(loader, loader->asset->node_count));
    for (uint32_t i = 0; i < loader->asset->node_count; i++) {
        double world[16];
        wn_node_world(loader, i, world);
        if (loader->nodes[i].mesh != WN_ASSET_NONE) {
            wn_add_instance(loader, i, world);
        }
    }
    return WN_OK;
}

/* assimp hangs on a header that is cut short, and makes up the lines that a text file lacks. */
static wn_result check_ply(std::string_view file) {
    const size_t end = file.find("end_header");
    if (end == file.npos) {
        return WN_FAIL(WN_ERROR_FORMAT, "it is cut short: it has no end_header");
    }
    const std::string header(file.substr(0, end));
    if (header.find("format ascii") == header.npos) {
        return WN_OK;
    }
    double wanted = 0, lines = 0;
    for (size_t at = 0; (at = header.find("\nelement ", at)) != header.npos; at++) {
        const size_t count = header.find(' ', header.find_first_not_of(' ', at + 9));
        wanted += count == header.npos ? 0 : std::strtod(header.c_str() + count, nullptr);
    }
    for (size_t at = end;
         (at = file.find_first_not_of(" \t\r\n", file.find_first_of("\r\n", at))) != file.npos;) {
        lines++;
    }
    return lines < wanted
               ? WN_FAIL(WN_ERROR_FORMAT, "it is cut short: it has %.0f of its %.0f lines of data",
                         lines, wanted)
               : WN_OK;
}

wn_result wn_read_with_assimp(wn_loader *loader, wn_bytes file) {
    WN_TRY(wn_starts_with(file, "ply") || wn_has_extension(loader->desc.path, ".ply")
               ? check_ply({reinterpret_cast<const char *>(file.at), file.size})
               : WN_OK);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_SortByPType | aiProcess_TransformUVCoords | aiProcess_FlipUVs |
                           aiProcess_GlobalScale;
    const char *path = loader->desc.path, *dot = path ? std::strrchr(path, '.') : nullptr;
    Assimp::Importer importer;
    reading from = {loader,
                    loader->desc.bytes
                        ? importer.ReadFileFromMemory(file.at, file.size, steps, dot ? dot + 1 : "")
                        : importer.ReadFile(path, steps),
                    {},
                    {}};
    if (!from.scene || !from.scene->mRootNode) {
        return std::strstr(importer.GetErrorString(), "bad_alloc")
                   ? WN_FAIL(WN_ERROR_MEMORY, "out of memory")
                   : WN_FAIL(WN_ERROR_FORMAT, "it is not glTF 2.0, GLB or OBJ, and assimp says: %s",
                             importer.GetErrorString());
    }
    WN_TRY(wn_task_advance(loader->task, 0.8));
    if (from.scene->HasAnimations() || from.scene->HasCameras() || from.scene->HasLights()) {
        WN_TRY(
            wn_warn(loader, "clips, cameras and lights are read only from glTF, and are left out"));
    }
    for (unsigned i = 0; i < from.scene->mNumMaterials; i++) {
        WN_TRY(read_material(&from, *from.scene->mMaterials[i]));
    }
    return read_nodes(&from);
}
