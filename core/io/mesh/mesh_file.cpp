#include "core/io/mesh/mesh_file.h"

#include "core/base/error.h"
#include "core/io/mesh/dependency_locator.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

#include <QDir>

#include <QFileInfo>
#include <QMap>

namespace raygrove::inline io {
namespace {

using MeshReader = Mesh (*)(const MeshSource&, Progress&);

const QMap<QString, MeshReader>& getMeshReaders()
{
    static const QMap<QString, MeshReader> readers{
        {"obj", readObj},     {"ply", readPly},        {"stl", readStl},   {"off", readOff},
        {"gltf", readGltf},   {"glb", readGltf},       {"fbx", readFbx},   {"dae", readCollada},
        {"3mf", read3mf},     {"json", readTreeMesh},  {"pbrt", readPbrt}, {"tri", readTri},
        {"bin", readTinyBvh}, {"rgtree", readTreeMesh}};
    return readers;
}

} // namespace

QStringList getReadableMeshExtensions()
{
    return getMeshReaders().keys();
}

Mesh readMesh(const QString& path, Progress& progress,
              const std::function<void(const QString&)>& onDependency, bool readsAppearance)
{
    const QFileInfo info(path);
    const auto readDependency = [&](QString name) {
        const QString dependencyPath = info.dir().filePath(name.replace('\\', '/'));
        if (onDependency)
            onDependency(dependencyPath);
        return runWithFileContext(name, [&] { return readFile(dependencyPath); });
    };
    DependencyLocator locator(info);
    const auto locateDependency = [&](const QString& reference, const QString& directory) {
        QString dependencyPath = locator.locateFile(reference, directory);
        if (onDependency)
            onDependency(dependencyPath);
        return dependencyPath;
    };
    return runWithFileContext(path, [&] {
        const MeshReader reader = getMeshReaders().value(info.suffix().toLower());
        if (!reader)
            throw Error(Text::tr("unsupported mesh format \"%1\"; expected one of: %2")
                            .arg(toText(info.suffix()))
                            .arg(toText(getReadableMeshExtensions().join(", "))));
        Mesh mesh = reader({readFile(path), readDependency, locateDependency, readsAppearance}, progress);
        mesh.name = info.fileName().toStdString();
        return mesh;
    });
}

} // namespace raygrove::inline io
