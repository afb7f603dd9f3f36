/* KHR_draco_mesh_compression. */
#include <draco/compression/decode.h>

#include <cstring>

extern "C" {
#include "assets/gltf/gltf.h"
}

static uint32_t gltf_type_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return WN_GLTF_BYTE;
    case draco::DT_UINT8:
        return WN_GLTF_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return WN_GLTF_SHORT;
    case draco::DT_UINT16:
        return WN_GLTF_UNSIGNED_SHORT;
    case draco::DT_UINT32:
        return WN_GLTF_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return WN_GLTF_FLOAT;
    default:
        return 0;
    }
}

static wn_result copy_attribute(wn_zone *zone, const draco::Mesh &mesh, uint32_t id,
                                wn_accessor *to) {
    const draco::PointAttribute *from = mesh.GetAttributeByUniqueId(id);
    if (!from || !gltf_type_of(from->data_type())) {
        return WN_FAIL(WN_ERROR_FORMAT, "it has no attribute %u of a type that glTF allows", id);
    }
    const size_t size =
        static_cast<size_t>(from->num_components()) * draco::DataTypeLength(from->data_type());
    uint8_t *bytes;
    WN_TRY(wn_zone_allocate(zone, &bytes, mesh.num_points(), size));
    for (draco::PointIndex i(0); i < mesh.num_points(); ++i) {
        if (from->mapped_index(i).value() >= from->size()) {
            return WN_FAIL(WN_ERROR_FORMAT, "its attribute %u lacks a value", id);
        }
        std::memcpy(bytes + i.value() * size, from->GetAddressOfMappedIndex(i), size);
    }
    *to = {bytes,
           size,
           mesh.num_points(),
           static_cast<uint32_t>(from->num_components()),
           gltf_type_of(from->data_type()),
           false};
    return WN_OK;
}

wn_result wn_draco_decode(wn_zone *zone, wn_bytes bytes, const uint32_t *ids, size_t count,
                          wn_accessor *attributes, wn_accessor *indices) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes.at), bytes.size);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        return WN_FAIL(WN_ERROR_FORMAT, "%s", decoded.status().error_msg());
    }
    const draco::Mesh &mesh = *decoded.value();
    for (size_t i = 0; i < count; i++) {
        WN_TRY(copy_attribute(zone, mesh, ids[i], &attributes[i]));
    }
    uint32_t *corners;
    WN_TRY(WN_NEW(zone, corners, size_t{3} * mesh.num_faces()));
    for (uint32_t i = 0; i < 3 * mesh.num_faces(); i++) {
        corners[i] = mesh.face(draco::FaceIndex(i / 3))[i % 3].value();
    }
    *indices = {reinterpret_cast<const uint8_t *>(corners),
                sizeof *corners,
                3 * mesh.num_faces(),
                1,
                WN_GLTF_UNSIGNED_INT,
                false};
    return WN_OK;
}
