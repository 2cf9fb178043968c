// Generators of FBX, Collada and pbrt scenes, used as test fixtures and fuzzer seeds. The mesh is the
// rectangle of mesh_files.h.
#pragma once

#include "tests/support/mesh_files.h"
#include "tests/support/mesh_reading.h"

#include <zlib.h>

namespace raygrove::files {

/// `windowBits` selects the header, as in deflateInit2(): 15 for zlib and 31 for gzip.
inline QByteArray deflateBytes(QByteArray bytes, int windowBits)
{
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, windowBits, 8, Z_DEFAULT_STRATEGY);
    QByteArray compressed(deflateBound(&stream, bytes.size()), 0);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<Bytef*>(compressed.data());
    stream.avail_out = compressed.size();
    deflate(&stream, Z_FINISH);
    compressed.resize(stream.total_out);
    deflateEnd(&stream);
    return compressed;
}

struct BinaryFbxRecord {
    QByteArray name;
    QByteArrayList values;
    std::vector<BinaryFbxRecord> children;
};

inline void appendFbxRecords(QByteArray& file, const std::vector<BinaryFbxRecord>& records, int sizeBytes)
{
    const auto encodeSize = [&](int64_t size) { return toBytes<int64_t>({size}).left(sizeBytes); };
    for (const auto& [name, values, children] : records) {
        const qsizetype start = file.size();
        file += encodeSize(0) + encodeSize(values.size()) + encodeSize(values.join().size()) +
                char(name.size()) + name + values.join();
        if (!children.empty())
            appendFbxRecords(file, children, sizeBytes);
        file.replace(start, sizeBytes, encodeSize(file.size()));
    }
    file += QByteArray(3 * sizeBytes + 1, 0);
}

/// The vertices are compressed. The ids differ only in bits that a double cannot hold.
inline QByteArray makeBinaryFbx(int version)
{
    const auto encodeString = [](QByteArray text) {
        text.replace('|', QByteArray("\0\1", 2));
        return QByteArray('S' + toBytes<int>({int(text.size())}) + text);
    };
    const auto encodeId = [](int64_t id) {
        return QByteArray('L' + toBytes<int64_t>({id == 0 ? 0 : id + (1LL << 60)}));
    };
    const QByteArray vertices =
        deflateBytes(toBytes(std::vector<double>(positions.begin(), positions.end())), 15);
    QByteArray file = QByteArray("Kaydara FBX Binary  \0\x1a\0", 23) + toBytes<int>({version});
    appendFbxRecords(file,
                     {{"Objects",
                       {},
                       {{"Geometry",
                         {encodeId(1), encodeString("g|Geometry"), encodeString("Mesh")},
                         {{"Vertices", {'d' + toBytes<int>({12, 1, int(vertices.size())}) + vertices}},
                          {"PolygonVertexIndex", {'i' + toBytes<int>({4, 0, 16, 0, 1, 2, -4})}}}},
                        {"Model", {encodeId(2), encodeString("plate|Model"), encodeString("Mesh")}}}},
                      {"Connections",
                       {},
                       {{"C", {encodeString("OO"), encodeId(1), encodeId(2)}},
                        {"C", {encodeString("OO"), encodeId(2), encodeId(0)}}}}},
                     version >= 7500 ? 8 : 4);
    return file;
}

/// `properties` has a "name=values" for each property.
inline QByteArray makeFbxProperties(const QByteArrayList& properties)
{
    QByteArray text = "Properties70: {\n";
    for (const QByteArray& property : properties)
        text += "P: \"" + replaceAll(property, "=", R"(", "", "", "", )") + '\n';
    return text + "}\n";
}

/// The rectangle's geometry has id 1, and its model has id 2. A connection in `connections` overrides the
/// model's parent.
inline QByteArray makeFbx(const QByteArrayList& modelProperties, const QByteArray& objects = {},
                          const QByteArray& connections = {})
{
    return replaceAll(
        replaceAll(fbx, "Version: 232\n}\n", makeFbxProperties(modelProperties) + "}\n" + objects),
        "Connections: {\n", "Connections: {\n" + connections);
}

/// Vertices 1 and 2 follow a joint that has moved by 3 along x, after a blend shape has moved vertex 0 by -1
/// along z.
inline const QByteArray deformedFbx = makeFbx(
    {},
    R"(Deformer: 3, "", "Skin" {} Deformer: 4, "", "Cluster" { Indexes: 1,2 Weights: 1,1 Transform: 1,0,0,0,0,1,0,0,0,0,1,0,-2,0,0,1 }
Deformer: 6, "", "BlendShape" {} Deformer: 7, "", "BlendShapeChannel" { DeformPercent: 25 FullWeights: 50 }
Geometry: 8, "", "Shape" { Indexes: 0 Vertices: 0,0,-2 } Model: 5, "joint", "LimbNode" {)" +
        makeFbxProperties({"Lcl Translation=5,0,0"}) + "}\n",
    R"(C: "OO",3,1 C: "OO",4,3 C: "OO",5,4 C: "OO",5,0 C: "OO",6,1 C: "OO",7,6 C: "OO",8,7 )");

inline const QByteArray fbxWithHole = replaceAll(
    replaceAll(fbx, "*12 {\na: ", "*21 {\na: 0.5,0.25,0,1.5,0.25,0,1,0.75,0,"), "*4 {\na: 0,1,2,-4\n}",
    R"(3,4,5,-7,0,1,-3 LayerElementHole: 0 { MappingInformationType: "ByPolygon" Hole: 0,1 })");

/// Replaces the content of the scene's node by `nodeContent`, and appends `libraries`.
inline QByteArray makeCollada(const QByteArray& nodeContent, const QByteArray& libraries = {})
{
    return replaceAll(replaceAll(collada, R"(<instance_geometry url="#g"/>)", nodeContent), "<scene>",
                      libraries + "<scene>");
}

inline QByteArray makeColladaSource(const QByteArray& id, int count, int stride, const QByteArray& values)
{
    return QString("<source id='%1'><float_array>%4</float_array><technique_common><accessor count='%2' "
                   "stride='%3'/></technique_common></source>")
        .arg(id)
        .arg(count)
        .arg(stride)
        .arg(values)
        .toUtf8();
}

/// The bind shape is moved by 10 along x. The vertices follow a joint that has moved by 3 more.
inline const QByteArray skinnedCollada =
    makeCollada("<translate>0 7 0</translate><instance_controller url='#c'/></node><node "
                "sid='joint'><translate>5 0 0</translate>",
                "<library_controllers><controller id='c'><skin source='#g'><bind_shape_matrix>1 0 0 10 0 1 0 "
                "0 0 0 1 0 0 0 0 1</bind_shape_matrix>"
                "<source id='j'><Name_array>joint</Name_array></source>" +
                    makeColladaSource("i", 1, 16, "1 0 0 -2 0 1 0 0 0 0 1 0 0 0 0 1") +
                    makeColladaSource("w", 1, 1, "1") +
                    "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' "
                    "source='#i'/></joints><vertex_weights>"
                    "<input semantic='JOINT' source='#j' offset='0'/><input semantic='WEIGHT' source='#w' "
                    "offset='1'/><vcount>1 1 1 1</vcount>"
                    "<v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>");

inline const QByteArray colladaWithSphere =
    makeCollada("<translate>1 2 3</translate><instance_geometry url='#b'/>",
                "<geometry id='b'><extra><technique "
                "profile='CGL'><sphere><radius>0.5</radius></sphere></technique></extra></geometry>");

inline const QByteArray colladaWithCamera =
    makeCollada("<instance_geometry url='#g'/></node><node name='eye'><lookat>1 -4 3 1 0 0 0 0 "
                "1</lookat><instance_camera url='#c'/>",
                "<camera "
                "id='c'><optics><technique_common><perspective><xfov>90</xfov><aspect_ratio>2</"
                "aspect_ratio></perspective></technique_common></optics></camera>");

/// A 5 x 3 rectangle with two unit squares as holes, one in each winding order.
inline const QByteArray colladaWithHoles = replaceAll(
    replaceAll(
        replaceAll(replaceAll(collada, "0 0 0 2.0 0 0 2.0 1 0 0 1 0",
                              "0 0 0 5 0 0 5 3 0 0 3 0 1 1 0 2 1 0 2 2 0 1 2 0 3 1 0 4 1 0 4 2 0 3 2 0"),
                   R"(count="4")", R"(count="12")"),
        "polylist", "polygons"),
    "<p>0 1 2 3</p>", "<ph><p>0 1 2 3</p><h>4 5 6 7</h><h>11 10 9 8</h></ph>");

} // namespace raygrove::files
