#include "core/io/mesh/mesh_file.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/scene/topology.h"

namespace raygrove::inline nodes {

NodeType declareMeshFileNode()
{
    NodeType type{.key = "mesh_file",
                  .label = Text::tr("Mesh File"),
                  .help = Text::tr("Loads a mesh, and reloads it when the file changes."),
                  .category = &categories::input,
                  .family = "scene"};
    const auto file = type.add(Parameter::makeFile(Parameter::Kind::InputFile, Text::tr("The mesh to read."),
                                                   getReadableMeshExtensions()));
    const auto isSmooth = type.add(makeSmoothShadingParameter());
    const auto loadsTextures =
        type.add(Parameter::makeBoolean("textures", Text::tr("Load textures"),
                                        Text::tr("Loads textures, vertex colors and stored normals. They "
                                                 "never change hits or traversal counts."),
                                        true)
                     .hideOnNode());
    type.setCompute(sockets::makeOutput("mesh", sockets::mesh), [=](const NodeContext& context) {
        const QString path = requirePath(context.get(file));
        context.addFileDependency(path);
        Mesh mesh = readMesh(path, context.progress, context.addFileDependency, context.get(loadsTextures));

        if (context.get(isSmooth))
            computeSmoothNormals(mesh, context.progress);
        std::vector<Text> notes = mesh.importNotes.messages();
        auto value = makeValue(std::move(mesh));
        value.notes = std::move(notes);
        return value;
    });
    return type;
}

} // namespace raygrove::inline nodes
