/* The OBJ reader. Each object or group becomes a mesh, with a part for each material. */
#include "assets/obj/polygons.h"

#include <meshoptimizer.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <istream>

extern "C" {
#include "assets/nodes.h"
#include "assets/normals.h"
#include "assets/obj/statements.h"
}

namespace {

/* Hands the text over in pieces, and ends it early if the host stops the load. */
class reporting_buffer : public std::streambuf {
  public:
    reporting_buffer(wn_task *task, const wn_obj_text &text) : task_(task), text_(text) {
    }
    wn_result result = WN_OK;

  private:
    int_type underflow() override {
        const size_t size = std::min<size_t>(text_.size - given_, 1 << 20);
        if (result == WN_OK) {
            result = wn_task_advance(task_, 0.6 * static_cast<double>(size) /
                                                static_cast<double>(text_.size));
        }
        if (size == 0 || result != WN_OK) {
            return traits_type::eof();
        }
        setg(text_.text + given_, text_.text + given_, text_.text + given_ + size);
        given_ += size;
        return traits_type::to_int_type(*gptr());
    }

    wn_task *task_;
    wn_obj_text text_;
    size_t given_ = 0;
};

/* The checked text names materials by number. */
class numbered_materials : public tinyobj::MaterialReader {
  public:
    explicit numbered_materials(uint32_t count) : count_(static_cast<int>(count)) {
    }
    bool operator()(const std::string &, std::vector<tinyobj::material_t> *,
                    std::map<std::string, int> *indices, std::string *, std::string *) override {
        for (int i = 0; i < count_; i++) {
            (*indices)[std::to_string(i)] = i;
        }
        return true;
    }

  private:
    int count_;
};

struct obj_file {
    tinyobj::attrib_t lists;
    double origin[3] = {};
    double brightest = 1; /* of the vertex colours, which may run to 255 */
    bool has_colors = false;
    const uint16_t *corner_counts = nullptr; /* of the faces that are yet to be read */
};

struct triangle {
    tinyobj::index_t corners[3];
    int32_t group; /* of smoothing, or 0 */
};

/* A vertex. One without a normal has in its place what tells it from those with another: a
 * smoothing group, or else its face. */
struct corner {
    int32_t position, normal, face, uv;
};

} // namespace

static corner corner_at(const std::vector<triangle> &faces, size_t face, size_t which,
                        bool smooths_any) {
    const tinyobj::index_t &index = faces[face].corners[which];
    const int32_t group = faces[face].group;
    const bool alone = index.normal_index < 0 && group == 0 && smooths_any;
    return {index.vertex_index, index.normal_index < 0 ? -1 - group : index.normal_index,
            alone ? static_cast<int32_t>(face) : -1, index.texcoord_index};
}

static void fill_vertex(const obj_file &file, const corner &from, wn_draft_part *part,
                        size_t vertex) {
    const tinyobj::attrib_t &lists = file.lists;
    for (size_t i = 0; i < 3; i++) {
        wn_attribute(part, WN_POSITIONS, vertex)[i] =
            wn_narrowed(lists.vertices[3 * size_t(from.position) + i] - file.origin[i]);
        if (from.normal >= 0) {
            wn_attribute(part, WN_NORMALS, vertex)[i] =
                wn_narrowed(lists.normals[3 * size_t(from.normal) + i]);
        }
        if (part->streams[WN_COLORS]) {
            wn_attribute(part, WN_COLORS, vertex)[i] = wn_srgb_to_linear(
                wn_narrowed(lists.colors[3 * size_t(from.position) + i] / file.brightest));
            wn_attribute(part, WN_COLORS, vertex)[3] = 1;
        }
    }
    if (from.uv >= 0) {
        wn_attribute(part, WN_UVS, vertex)[0] = wn_narrowed(lists.texcoords[2 * size_t(from.uv)]);
        wn_attribute(part, WN_UVS, vertex)[1] =
            wn_narrowed(1 - lists.texcoords[2 * size_t(from.uv) + 1]);
    }
}

static wn_result fill_part(wn_loader *loader, const obj_file &file,
                           const std::vector<triangle> &faces, wn_draft_part *part) {
    bool has_normals = false, has_uvs = false;
    for (const triangle &face : faces) {
        for (const tinyobj::index_t &index : face.corners) {
            has_normals |= index.normal_index >= 0 || face.group != 0;
            has_uvs |= index.texcoord_index >= 0;
        }
    }
    std::vector<corner> corners(3 * faces.size());
    for (size_t i = 0; i < corners.size(); i++) {
        corners[i] = corner_at(faces, i / 3, i % 3, has_normals);
    }
    part->index_count = static_cast<uint32_t>(corners.size());
    WN_TRY(WN_NEW(loader->kept, part->indices, corners.size()));
    part->vertex_count = static_cast<uint32_t>(meshopt_generateVertexRemap(
        part->indices, nullptr, corners.size(), corners.data(), corners.size(), sizeof(corner)));
    meshopt_remapVertexBuffer(corners.data(), corners.data(), corners.size(), sizeof(corner),
                              part->indices);

    WN_TRY(wn_part_add_stream(loader->kept, part, WN_POSITIONS));
    WN_TRY(has_normals ? wn_part_add_stream(loader->kept, part, WN_NORMALS) : WN_OK);
    WN_TRY(has_uvs ? wn_part_add_stream(loader->kept, part, WN_UVS) : WN_OK);
    WN_TRY(file.has_colors ? wn_part_add_stream(loader->kept, part, WN_COLORS) : WN_OK);
    for (size_t i = 0; i < part->vertex_count; i++) {
        fill_vertex(file, corners[i], part, i);
        corners[i].uv = 0; /* a seam in the texture is none in the shading */
    }
    if (!has_normals) {
        return WN_OK;
    }
    std::vector<uint32_t> classes(part->vertex_count);
    const meshopt_Stream keys = {corners.data(), sizeof(corner), sizeof(corner)};
    uint32_t class_count;
    WN_TRY(wn_classify(&loader->task->scratch, &keys, 1, part->vertex_count, classes.data(),
                       &class_count));
    return wn_part_mend_normals(&loader->task->scratch, part, classes.data());
}

static bool is_finite(double value) {
    return std::fabs(value) < 1e30;
}

static tinyobj::index_t within_lists(const tinyobj::attrib_t &lists, tinyobj::index_t index) {
    const auto within = [](int own, size_t count) { return size_t(own) < count ? own : -1; };
    index.normal_index = within(index.normal_index, lists.normals.size() / 3);
    index.texcoord_index = within(index.texcoord_index, lists.texcoords.size() / 2);
    return index;
}

static wn_result cut_faces(wn_loader *loader, obj_file *file, const tinyobj::mesh_t &mesh,
                           std::map<int, std::vector<triangle>> *by_material) {
    const tinyobj::index_t *indices = mesh.indices.data();
    wn_polygon polygon;
    for (size_t face = 0; face < mesh.material_ids.size();
         face++, indices += *file->corner_counts++) {
        bool finite = true;
        polygon.corners.resize(*file->corner_counts);
        for (size_t i = 0; i < polygon.corners.size(); i++) {
            const double *at = &file->lists.vertices[3 * size_t(indices[i].vertex_index)];
            polygon.corners[i] = {at[0], at[1], at[2]};
            finite &= std::all_of(at, at + 3, is_finite);
        }
        if (!finite) {
            WN_TRY(wn_warn(loader, "faces with a vertex that is huge or not finite are left out"));
            continue;
        }
        WN_TRY(
            polygon.cut()
                ? WN_OK
                : wn_warn(
                      loader,
                      "some polygons cross themselves or are too intricate, and may look wrong"));
        WN_TRY(polygon.corners.size() > 256 ? wn_task_advance(loader->task, 0) : WN_OK);
        for (const auto &cut : polygon.triangles) {
            triangle made = {{}, static_cast<int32_t>(mesh.smoothing_group_ids[face] & INT32_MAX)};
            for (size_t i = 0; i < 3; i++) {
                made.corners[i] = within_lists(file->lists, indices[cut[i]]);
            }
            (*by_material)[std::max(mesh.material_ids[face], 0)].push_back(made);
        }
    }
    return WN_OK;
}

static wn_result add_shape(wn_loader *loader, obj_file &file, tinyobj::shape_t shape) {
    std::map<int, std::vector<triangle>> by_material;
    WN_TRY(cut_faces(loader, &file, shape.mesh, &by_material));
    shape.mesh = {};
    if (by_material.empty()) {
        return WN_OK;
    }
    uint32_t mesh;
    WN_TRY(wn_add_mesh(loader, shape.name.c_str(), by_material.size(), &mesh));
    for (const auto &group : by_material) {
        wn_draft_part *part =
            wn_add_part(&loader->meshes[mesh], static_cast<uint32_t>(group.first));
        WN_TRY(fill_part(loader, file, group.second, part));
    }
    return wn_add_root(loader, mesh, file.origin);
}

/* Surveys come in map coordinates, millions of metres out, where a float steps by half a metre. */
static void choose_scales(obj_file *file, const wn_obj_text &text) {
    double box[2][3] = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};
    for (size_t i = 0; i < file->lists.vertices.size(); i++) {
        if (is_finite(file->lists.vertices[i])) {
            box[0][i % 3] = std::min(box[0][i % 3], file->lists.vertices[i]);
            box[1][i % 3] = std::max(box[1][i % 3], file->lists.vertices[i]);
        }
    }
    for (int axis = 0; axis < 3 && wn_is_too_far_out(box); axis++) {
        file->origin[axis] = (box[0][axis] + box[1][axis]) / 2;
    }
    for (const double value : file->lists.colors) {
        file->brightest = value > 2 ? UINT8_MAX : file->brightest;
    }
    std::vector<double> &colors = file->lists.colors;
    file->has_colors = text.colored_vertices > 0 && colors.size() == file->lists.vertices.size();
    /* A vertex without a colour was given 1, 1, 1. */
    for (size_t i = 0; 3 * text.colored_vertices < colors.size() && i < colors.size(); i += 3) {
        if (std::count(&colors[i], &colors[i] + 3, 1.0) == 3) {
            std::fill_n(&colors[i], 3, file->brightest);
        }
    }
}

wn_result wn_read_obj(wn_loader *loader, wn_bytes file) {
    wn_obj_text text;
    WN_TRY(wn_check_obj(loader, file, &text));

    obj_file obj;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> unused;
    std::string remarks, problem;
    reporting_buffer buffer(loader->task, text);
    std::istream stream(&buffer);
    numbered_materials materials(loader->asset->material_count);
    const bool read = tinyobj::LoadObj(&obj.lists, &shapes, &unused, &remarks, &problem, &stream,
                                       &materials, false, text.colored_vertices > 0);
    wn_zone_free(&loader->task->scratch, text.text);
    WN_TRY(buffer.result);
    if (!read) {
        return WN_FAIL(WN_ERROR_FORMAT, "%s", problem.substr(0, problem.find('\n')).c_str());
    }
    choose_scales(&obj, text);
    obj.corner_counts = text.corner_counts;
    for (tinyobj::shape_t &shape : shapes) {
        WN_TRY(add_shape(loader, obj, std::move(shape)));
    }
    return WN_OK;
}
