#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/scene/samples/samples.h"
#include "core/scene/topology.h"

namespace raygrove::inline nodes {

QJsonObject parseSampleSpec(const QString& spec)
{
    return getRegistry()
        .find("sample_scene")
        ->parseSettings("scene=" + spec.section(':', 1, 1) + ',' + spec.section(':', 2), spec);
}

NodeType declareSampleSceneNode()
{
    std::vector<TypedChoice<std::string_view>> scenes;
    for (const SampleScene& sample : getSampleScenes())
        scenes.push_back({sample.name, QString::fromUtf8(sample.name), sample.label, sample.help});
    NodeType type{.key = "sample_scene",
                  .label = Text::tr("Sample Scene"),
                  .help = Text::tr("A procedural scene that shows the differences between builders."),
                  .category = &categories::input,
                  .family = "scene"};
    const auto scene = type.add(
        Parameter::makeChoice("scene", Text::tr("Scene"), Text::tr("Which scene to generate."), scenes));
    const auto detail = type.add(Parameter::makeInteger(
        "detail", Text::tr("Detail"), Text::tr("Each level approximately doubles the triangle count."),
        defaultDetail, minDetail, maxDetail));
    const auto isSmooth = type.add(makeSmoothShadingParameter().hideOnNode());
    type.setCompute(sockets::makeOutput("mesh", sockets::mesh), [=](const NodeContext& context) {
        Mesh mesh = generateSample(context.get(scene), context.get(detail), context.progress);
        if (context.get(isSmooth))
            computeSmoothNormals(mesh, context.progress);
        return makeValue(std::move(mesh));
    });
    return type;
}

} // namespace raygrove::inline nodes
