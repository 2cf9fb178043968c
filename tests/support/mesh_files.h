// Minimal valid mesh files in each format, used as test fixtures and fuzzer seeds. Unless noted otherwise,
// each contains a 2 x 1 rectangle in the plane z = 0.
#pragma once

#include "tests/support/files.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <zip.h>

namespace raygrove::files {

inline const std::vector<float> positions{0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0};
inline const std::vector<uint32_t> indices{0, 1, 2, 0, 2, 3};

inline const QByteArray obj = "o plate\nv 0 0 0\nv 2.0 0 0\nv 2.0 1 0\nv 0 1 0\nf 1 2 3 4\n";
inline const QByteArray off = "OFF\n4 1 0\n0 0 0\n2.0 0 0\n2.0 1 0\n0 1 0\n4 0 1 2 3\n";
inline const QByteArray plyHeader =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list int int vertex_indices\nend_header\n";
inline const QByteArray ply = plyHeader + "0 0 0\n2.0 0 0\n2.0 1 0\n0 1 0\n4 0 1 2 3\n";
inline const QByteArray binaryPly = QByteArray(plyHeader).replace("ascii", "binary_little_endian") +
                                    toBytes(positions) + toBytes<int>({4, 0, 1, 2, 3});
inline const QByteArray stl = "solid plate\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2.0 0 "
                              "0\nvertex 2.0 1 0\nendloop\nendfacet\n"
                              "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2.0 1 0\nvertex 0 1 "
                              "0\nendloop\nendfacet\nendsolid\n";
inline const QByteArray binaryStl = QByteArray(80, ' ') + toBytes<int>({2}) +
                                    toBytes<float>({0, 0, 1, 0, 0, 0, 2, 0, 0, 2, 1, 0}) + "  " +
                                    toBytes<float>({0, 0, 1, 0, 0, 0, 2, 1, 0, 0, 1, 0}) + "  ";

inline QByteArray makeEmbeddedBuffer(const QByteArray& bytes)
{
    return R"({"byteLength": )" + QByteArray::number(bytes.size()) + R"(, "uri": "data:;base64,)" +
           bytes.toBase64() + "\"}";
}

inline QByteArray makeGltf(const QByteArray& buffers = makeEmbeddedBuffer(toBytes(positions) +
                                                                          toBytes(indices)))
{
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "plate", "mesh": 0}],
"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 1, "componentType": 5125, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 24}],
"buffers": [)" +
           buffers + "]}";
}

inline QByteArray makeGlb()
{
    const QByteArray text = makeGltf(R"({"byteLength": 72})").leftJustified(800);
    return "glTF" + toBytes<int>({2, 900, 800}) + "JSON" + text + toBytes<int>({72, 0x4e4942}) +
           toBytes(positions) + toBytes(indices);
}

inline QByteArray makeMeshoptGltf()
{
    std::vector<unsigned char> encoded(meshopt_encodeVertexBufferBound(4, 12));
    encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), positions.data(), 4, 12));
    return makeGltf(makeEmbeddedBuffer(QByteArray(48, 0) + toBytes(indices)) + ',' +
                    makeEmbeddedBuffer(toBytes(encoded)))
        .replace(R"("byteLength": 48)",
                 R"("byteLength": 48, "extensions": {"EXT_meshopt_compression": {"buffer": 1,
"mode": "ATTRIBUTES", "count": 4, "byteStride": 12, "byteLength": )" +
                     QByteArray::number(encoded.size()) + "}}");
}

inline QByteArray makeDracoGltf()
{
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int attributeId = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (uint32_t faceIndex = 0; faceIndex < 2; ++faceIndex)
        builder.SetAttributeValuesForFace(attributeId, draco::FaceIndex(faceIndex), positions.data(),
                                          &positions[3 * faceIndex + 3], &positions[3 * faceIndex + 6]);
    draco::EncoderBuffer encoded;
    if (!draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok())
        qFatal("Draco cannot encode the rectangle");
    return makeGltf(makeEmbeddedBuffer(toBytes(*encoded.buffer())))
        .replace(R"("byteLength": 48)", R"("byteLength": )" + QByteArray::number(encoded.size()))
        .replace(
            R"("material": 0)",
            R"("extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}})");
}

inline const QByteArray threeMfModel =
    R"(<model><resources><basematerials id="9"><base displaycolor="#FF0000"/></basematerials>
<object id="1" name="plate" pid="9" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="2.0" y="0" z="0"/>
<vertex x="2.0" y="1" z="0"/><vertex x="0" y="1" z="0"/></vertices>
<triangles><triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="2" v3="3"/></triangles></mesh></object>
</resources><build><item objectid="1"/></build></model>)";

/// Returns a 3MF archive with `rootModel` as the root part and `externalModel` as "3D/other.model".
inline QByteArray make3mf(const QByteArray& rootModel = threeMfModel,
                          const QByteArray& externalModel = threeMfModel)
{
    const QByteArray relationships =
        R"(<Relationships><Relationship Target="/3D/a.model" Type="x/3dmodel"/></Relationships>)";
    zip_source_t* memorySource = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t* zip = zip_open_from_source(memorySource, ZIP_TRUNCATE, nullptr);
    zip_source_keep(memorySource);
    for (const auto& [name, bytes] : {std::pair{"_rels/.rels", &relationships},
                                      {"3D/a.model", &rootModel},
                                      {"3D/other.model", &externalModel}})
        zip_set_file_compression(
            zip, zip_file_add(zip, name, zip_source_buffer(zip, bytes->constData(), bytes->size(), 0), 0),
            ZIP_CM_STORE, 0);
    zip_close(zip);
    QByteArray archive(rootModel.size() + externalModel.size() + 1000, 0);
    zip_source_open(memorySource);
    archive.resize(zip_source_read(memorySource, archive.data(), archive.size()));
    zip_source_free(memorySource);
    return archive;
}

inline const QByteArray collada = R"(<?xml version="1.0"?>
<COLLADA version="1.4.1"><asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="12">0 0 0 2.0 0 0 2.0 1 0 0 1 0</float_array><technique_common>
<accessor source="#a" count="4" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<polylist count="1"><input semantic="VERTEX" source="#v" offset="0"/><vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="s"><node name="plate"><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

inline const QByteArray fbx = R"(FBXHeaderExtension: {
FBXVersion: 7400
}
Objects: {
Geometry: 1, "Geometry::g", "Mesh" {
Vertices: *12 {
a: 0,0,0,2.0,0,0,2.0,1,0,0,1,0
}
PolygonVertexIndex: *4 {
a: 0,1,2,-4
}
}
Model: 2, "Model::plate", "Mesh" {
Version: 232
}
}
Connections: {
C: "OO",1,2
C: "OO",2,0
}
)";

inline const QByteArray tri =
    "0 0 0 2.0 0 0 2.0 1 0\n0 0 0 2.0 1 0 0 1 0\n999 999 999 999 999 999 999 999 999\n";
inline const QByteArray tinyBvh = toBytes<int>({2}) + toBytes<float>({0, 0, 0, 0, 2, 0, 0, 0, 2, 1, 0, 0,
                                                                      0, 0, 0, 0, 2, 1, 0, 0, 0, 1, 0, 0});
inline const QByteArray pbrt =
    R"(Shape "trianglemesh" "point3 P" [0 0 0 2.0 0 0 2.0 1 0 0 1 0] "integer indices" [0 1 2 0 2 3]
)";

/// Returns (extension, contents) pairs.
inline std::vector<std::pair<QString, QByteArray>> listMeshFiles()
{
    return {{"obj", obj},
            {"off", off},
            {"ply", ply},
            {"ply", binaryPly},
            {"stl", stl},
            {"stl", binaryStl},
            {"gltf", makeGltf()},
            {"glb", makeGlb()},
            {"gltf", makeMeshoptGltf()},
            {"gltf", makeDracoGltf()},
            {"3mf", make3mf()},
            {"dae", collada},
            {"fbx", fbx},
            {"tri", tri},
            {"bin", tinyBvh},
            {"pbrt", pbrt}};
}

} // namespace raygrove::files
