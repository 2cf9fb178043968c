// libFuzzer harness for the file readers. Throwing `Error` is the only permitted failure mode. The executable
// name (fuzz-obj, fuzz-rays, ...) selects the reader, and the first argument is the corpus directory.
#include "core/analysis/diagnostics.h"
#include "core/graph/graph_document.h"
#include "core/io/hit_file.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/io/mesh/tga_decoder.h"
#include "core/io/ray_file.h"
#include "core/io/tree_file.h"
#include "core/lessons/math_parser.h"
#include "core/nodes/registry.h"
#include "core/trace/counted/recording.h"
#include "docs/examples/raygrove_tree.h"
#include "tests/support/mesh_files.h"
#include "tests/support/meshes.h"
#include "tests/support/scene_files.h"

#include <sstream>

namespace raygrove {
namespace {

struct FuzzTarget {
    std::function<void(const QByteArray&)> read;
    QByteArrayList seeds;
};

void checkIsValid(const Mesh& mesh)
{
    if (mesh.triangles.empty() || !std::isfinite(mesh.area()))
        qFatal("reader returned %zu triangles with area %g; expected a non-empty mesh with finite area",
               mesh.triangles.size(), mesh.area());
}

void checkMesh(Mesh (*reader)(const MeshSource&, Progress&), const QByteArray& bytes)
{
    Progress progress;
    checkIsValid(reader({bytes, [&](const QString&) { return bytes; }}, progress));
}

void checkPbrtScene(const QByteArray& bytes)
{
    static const QByteArray compressedPly = files::deflateBytes(files::binaryPly, 31);
    Progress progress;
    checkIsValid(readPbrt(
        {bytes, [](const QString& name) { return name.endsWith("ply") ? compressedPly : files::pbrt; }},
        progress));
}

void checkTree(const QByteArray& bytes)
{
    Progress progress;
    const Tree tree = parseTree(bytes, "tree.json", makeUnitTriangles({{0, 0, 0}, {2, 0, 0}}), progress);
    for (const StackKind stackKind : {StackKind::Full, StackKind::Short, StackKind::Stackless})
        recordTraversal(tree, {{0.2f, 0.2f, 1}, 0, {1, 0, -1}}, Query::ClosestHit, {.stack = stackKind});
    diagnoseTree(tree, progress);
}

QByteArray makeBinaryTree(raygrove_tree::Kind kind)
{
    std::ostringstream stream;
    raygrove_tree::Writer writer(stream, kind, raygrove_tree::Format::Binary, "name", 1);
    writer.plane(Vec3(0), Vec3(3), 0, 1.5, 1, 2);
    writer.leaf(Vec3(0), Vec3(1), std::array{0});
    writer.leaf(Vec3(0), Vec3(3), std::array{1});
    if (kind == raygrove_tree::Kind::Bvh)
        writer.finish();
    else
        writer.finish(std::array{DVec3(0.1), DVec3(1, 0, 0), DVec3(0, 1, 0)},
                      std::array{glm::ivec3(0, 1, 2)});
    return QByteArray::fromStdString(stream.str());
}

FuzzTarget makeMeshTarget(Mesh (*reader)(const MeshSource&, Progress&), const QByteArrayList& seeds)
{
    return {std::bind_front(checkMesh, reader), seeds};
}

FuzzTarget makeFuzzTarget(const QString& name)
{
    const QByteArray graph =
        R"({"format": "raygrove-graph", "version": 1, "frames": [{"id": "f"}], "nodes": [{"id": "a",
        "type": "mesh_file", "parameters": {"path": "a.obj"}, "position": [1, 2]}, {"id": "b", "type": "bvh"}],
        "links": [{"from": ["a", "mesh"], "to": ["b", "mesh"]}]})";
    const std::map<QString, FuzzTarget> targets{
        {"obj", makeMeshTarget(readObj, {files::obj, "mtllib a\nnewmtl b\nKd 1 0 0\nusemtl b\nv 1 .2 0\n" +
                                                         files::obj + "f 1/1 2//2 -1 3 4"})},
        // Only the TGA decoder is ours; the other formats go to Qt's plugins.
        {"tga",
         {[](const QByteArray& bytes) {
              if (const QSize size = readTgaSize(bytes); size.isValid())
                  decodeTga(bytes);
          },
          {QByteArray::fromHex("000109 0000 0200 18 0000 0000 0200 0200 08 20 0000ff 00ff00 0001 8200")}}},
        {"off", makeMeshTarget(readOff, {files::off})},
        {"ply", makeMeshTarget(readPly, {files::ply, files::binaryPly,
                                         QByteArray(files::ply).replace("face", "tristrips")})},
        {"stl", makeMeshTarget(readStl, {files::stl, files::binaryStl})},
        // No Draco seed: the third-party decoder allocates unbounded sizes read from the stream.
        {"gltf",
         makeMeshTarget(
             readGltf,
             {files::makeGltf(), files::makeGlb(), files::makeMeshoptGltf(),
              files::makeGltf()
                  .replace(
                      R"("mesh": 0)",
                      R"("mesh": 0, "skin": 0, "weights": [1], "scale": [1, 2, 3], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}})")
                  .replace(R"("material": 0)", R"("mode": 5, "targets": [{"POSITION": 0}])")
                  .replace(
                      R"("VEC3")",
                      R"("VEC3", "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}})")})},
        // The ZIP checksum rejects mutations before they reach the XML parser, so `bytes` without a ZIP
        // signature are wrapped in a valid archive.
        {"3mf",
         {[](const QByteArray& bytes) {
              checkMesh(read3mf, bytes.startsWith("PK") ? bytes : files::make3mf(bytes));
          },
          {files::threeMfModel, files::make3mf()}}},
        {"fbx", makeMeshTarget(readFbx, {files::fbx, files::makeBinaryFbx(7400), files::makeBinaryFbx(7500),
                                         files::deformedFbx, files::fbxWithHole})},
        {"dae", makeMeshTarget(readCollada, {files::collada, files::skinnedCollada, files::colladaWithSphere,
                                             files::colladaWithCamera, files::colladaWithHoles})},
        {"pbrt",
         {checkPbrtScene,
          {files::pbrt,
           R"(LookAt 1 -4 3 1 0 0 0 0 1 Camera "perspective" "float fov" 30 WorldBegin ObjectBegin "a" Shape "cone" ObjectEnd
Texture "t" "spectrum" "mix" "rgb tex1" [0 1 0] "spectrum tex2" [400 1] MakeNamedMaterial "m" "string type" "diffuse" "texture Kd" "t" NamedMaterial "m"
AttributeBegin Rotate 9 1 0 0 ObjectInstance "a" Include "b" AttributeEnd Shape "plymesh" "string filename" "c.ply" Shape "sphere" "float phimax" 90
Shape "loopsubdiv" "integer levels" 1 "point P" [0 0 0 8 0 0 0 8 0] Shape "bilinearmesh" "point3 P" [0 0 0 2 0 0 0 1 0 2 1 1])"}}},
        {"tri", makeMeshTarget(readTri, {files::tri})},
        {"bin", makeMeshTarget(readTinyBvh, {files::tinyBvh})},
        {"rays",
         {[](const QByteArray& bytes) { parseRays(bytes, {}); },
          {"Rays\nox;oy;oz;dx;dy;dz;tmin;tmax\n\"0,5\";0;0;0;0;1;0;inf\n"}}},
        {"hits",
         {[](const QByteArray& bytes) { parseHitTable(bytes, 2); },
          {"ray;triangle;t;nodes;hit\n1;7;1,5;3;1\n0;-1;inf;1;0\n", "7 1.5\n-1 inf\n"}}},
        {"rgtree",
         {checkTree, {makeBinaryTree(raygrove_tree::Kind::Bvh), makeBinaryTree(raygrove_tree::Kind::Kd)}}},
        {"tree",
         {checkTree,
          {R"({"format": "raygrove-tree", "version": 1, "kind": "bvh", "nodes": [{"min": [0, 0, 0], "max": [3, 1, 0], "children": [1, 2]},
{"min": [0, 0, 0], "max": [1, 1, 0], "triangles": [0]}, {"min": [2, 0, 0], "max": [3, 1, 0], "triangles": [1]}]})",
           R"({"format": "raygrove-tree", "version": 1, "kind": "kd", "nodes": [{"min": [0, 0, 0], "max": [3, 1, 0], "axis": 0, "split": 0.5,
"children": [1, 2]}, {"triangles": [0]}, {"triangles": [0]}], "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]})"}}},
        {"math",
         {[](const QByteArray& bytes) { parseMath(QString::fromUtf8(bytes)); },
          {R"(C = \sum_{i=1}^n \frac{\mark{left}{A_L}}{\sqrt{\val{a.b}}} \left( \mathbf{o} \cdot \text{hit} \right)\,\vec d)"}}},
        {"grove",
         {[](const QByteArray& bytes) {
              serializeGraph(parseGraph(bytes, getRegistry(), "."), getRegistry(), ".");
          },
          {graph}}}};
    return targets.at(name);
}

FuzzTarget& getActiveFuzzTarget()
{
    static FuzzTarget activeTarget;
    return activeTarget;
}

} // namespace

} // namespace raygrove

extern "C" int LLVMFuzzerInitialize(int*, char*** argv)
{
    using namespace raygrove;
    getActiveFuzzTarget() = makeFuzzTarget(QString((*argv)[0]).section('-', -1));
    for (int seedIndex = 0; const QByteArray& seed : std::as_const(getActiveFuzzTarget().seeds))
        if (QFile file(QString((*argv)[1]) + "/seed-" + QString::number(seedIndex++));
            file.open(QIODevice::WriteOnly))
            file.write(seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
try {
    raygrove::getActiveFuzzTarget().read(QByteArray::fromRawData(data, size));
    return 0;
} catch (const raygrove::Error&) {
    return 0;
}
