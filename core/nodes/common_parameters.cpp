#include "core/nodes/common_parameters.h"

#include "core/nodes/registry.h"

namespace raygrove::inline nodes {
namespace {

std::vector<TypedChoice<StackKind>> makeStackChoices()
{
    return {{StackKind::Full, "full", Text::tr("Full stack"), Text::tr("Sized for the depth of the tree.")},
            {StackKind::Short, "short", Text::tr("Short stack"),
             Text::tr("A fixed number of entries, with a restart from the root on underflow.")},
            {StackKind::Stackless, "stackless", Text::tr("Stackless"),
             Text::tr("Escape links in a BVH, and ropes in a KD-tree.")}};
}

} // namespace

void setMeshFilter(NodeType& type, std::function<Mesh(const Mesh&, const NodeContext&)> applyFilter)
{
    const auto input = type.add(sockets::makeInput("mesh", sockets::mesh));
    type.setCompute(sockets::makeOutput("mesh", sockets::mesh),
                    [input, applyFilter = std::move(applyFilter)](const NodeContext& context) {
                        Mesh mesh = applyFilter(*context.get(input), context);
                        mesh.isDrawing = false;
                        return makeValue(std::move(mesh));
                    });
}

void setFileWriter(NodeType& type, QStringList extensions, std::function<void(const WriteContext&)> write)
{
    type.add(Parameter::makeFile(Parameter::Kind::OutputFile,
                                 Text::tr("The output path. The extension determines the format."),
                                 std::move(extensions)));
    type.isInstant = true;
    type.write = std::move(write);
}

TypedParameter<int> makeSeedParameter()
{
    return Parameter::makeInteger("seed", Text::tr("Seed"),
                                  Text::tr("The seed of the random number generator."), 1, 0, 1'000'000'000)
        .hideOnNode();
}

TypedParameter<Device> makeDeviceParameter()
{
    return Parameter::makeChoice<Device>(
               "device", Text::tr("Device"),
               Text::tr("The compute device. The GPU supports only BVHs, and requires OpenGL 4.3."),
               {{Device::Cpu, "cpu", Text::fromLiteral("CPU")},
                {Device::Gpu, "gpu", Text::fromLiteral("GPU")}})
        .hideOnNode();
}

TypedParameter<bool> makeSmoothShadingParameter()
{
    return Parameter::makeBoolean(
        "smooth", Text::tr("Smooth shading"),
        Text::tr("Interpolates vertex normals, except across creases. The geometry is unchanged."), false);
}

TypedParameter<int> makeRebuildPeriodParameter()
{
    return Parameter::makeInteger(
        "period", Text::tr("Rebuild period"),
        Text::tr("The number of frames between rebuilds. The other frames refit the tree."), 8, 1, 1000);
}

TypedParameter<QString> makeNodePathParameter(const QString& defaultValue)
{
    return Parameter::makeString(
        "node", Text::tr("Path"),
        Text::tr("The child index at each level: / is the root, and /1/0 is child 0 of its child 1."),
        defaultValue);
}

NodePath requireNodePath(const Tree& tree, const QString& path)
{
    const std::string pathText = path.trimmed().toStdString();
    NodePath nodePath = findNodePath(tree, pathText);
    if (nodePath.empty())
        throw Error(Text::tr("Parameter \"node\": path \"%1\" does not exist in %2 (depth %3). The input "
                             "tree may have changed.")
                        .arg(pathText)
                        .arg(tree.label())
                        .arg(tree.depth()));
    return nodePath;
}

TypedParameter<double> makePositionParameter()
{
    return Parameter::makeReal("position", Text::tr("Position"),
                               Text::tr("In the coordinate system of the mesh file."), 0, -1e18, 1e18, 0.01);
}

std::vector<TypedChoice<int>> makeAxisChoices()
{
    return {
        {0, "x", Text::fromLiteral("X")}, {1, "y", Text::fromLiteral("Y")}, {2, "z", Text::fromLiteral("Z")}};
}

std::vector<TypedChoice<std::optional<int>>> makeOptionalAxisChoices(Text offLabel)
{
    std::vector<TypedChoice<std::optional<int>>> choices{{std::nullopt, "off", std::move(offLabel)}};
    for (const TypedChoice<int>& axis : makeAxisChoices())
        choices.push_back({axis.value, axis.key, axis.label});
    return choices;
}

TraversalParameters::TraversalParameters(NodeType& type)
    : m_anyHit(type.add(
          Parameter::makeBoolean(
              "any_hit", Text::tr("Any-hit query"),
              Text::tr("Terminates traversal at the first hit found, as shadow rays always do."), false)
              .hideOnNode())),
      m_stack(type.add(Parameter::makeChoice("stack", Text::tr("Stack"),
                                             Text::tr("How traversal tracks the nodes still to be visited."),
                                             makeStackChoices())

                           .hideOnNode())),
      m_stackSize(type.add(Parameter::makeInteger("stack_size", Text::tr("Stack size"),
                                                  Text::tr("Entries in the short stack."),
                                                  TraversalOptions().shortStackSize, 0, 64)
                               .hideOnNode()
                               .enableIfEqual(m_stack, StackKind::Short))),
      m_nearFirst(type.add(
          Parameter::makeBoolean("near_first", Text::tr("Near child first"),
                                 Text::tr("Otherwise children are visited in the tree's fixed order."), true)
              .hideOnNode()
              .enableIfNotEqual(m_stack, StackKind::Stackless))),
      m_prune(
          type.add(Parameter::makeBoolean(
                       "prune", Text::tr("Cull by distance (BVH)"),
                       Text::tr("Culls an AABB whose entry distance is beyond the closest hit so far."), true)
                       .hideOnNode())),
      m_earlyExit(type.add(
          Parameter::makeBoolean("early_exit", Text::tr("Early exit (KD-tree, grid)"),
                                 Text::tr("Terminates traversal at a hit that lies before the next cell."),
                                 true)
              .hideOnNode())),
      m_mailbox(type.add(Parameter::makeBoolean(
                             "mailbox", Text::tr("Mailbox"),
                             Text::tr("Skips triangles that the ray has tested in an earlier cell."), false)
                             .hideOnNode()))
{
}

Query TraversalParameters::getQuery(const NodeArguments& arguments) const
{
    return arguments.get(m_anyHit) ? Query::AnyHit : Query::ClosestHit;
}

TraversalOptions TraversalParameters::getOptions(const NodeArguments& arguments) const
{

    return {arguments.get(m_nearFirst), arguments.get(m_prune), arguments.get(m_earlyExit),
            arguments.get(m_mailbox),   arguments.get(m_stack), arguments.get(m_stackSize)};
}

QJsonObject serializeTraversalOptions(Query query, const TraversalOptions& options)
{
    const auto stackChoices = makeStackChoices();
    return {{"any_hit", query == Query::AnyHit},
            {"near_first", options.nearChildFirst},
            {"prune", options.pruneByDistance},
            {"early_exit", options.earlyExit},
            {"mailbox", options.mailbox},
            {"stack", std::ranges::find(stackChoices, options.stack, &TypedChoice<StackKind>::value)->key},
            {"stack_size", options.shortStackSize}};
}

} // namespace raygrove::inline nodes
