// The Inset and Annotation nodes.
#include "core/base/error.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"

#include <ranges>

namespace raygrove::inline nodes {
namespace {

TypedParameter<std::optional<int>> makePanelParameter()
{
    return Parameter::makeOptionalInteger("panel", Text::tr("Panel"),
                                          Text::tr("The panel's number, from 1. Automatic is every panel."),
                                          1, maxPanelCount);
}

auto selectPanelIndices(const View& view, std::optional<int> panelNumber)
{
    if (panelNumber && std::cmp_greater(*panelNumber, view.panels.size()))
        throw Error(Text::tr("Parameter \"panel\" is %1, but the view's panel count is %2.")
                        .arg(*panelNumber)
                        .arg(view.panels.size()));
    return std::views::iota(size_t(panelNumber.value_or(1) - 1),
                            panelNumber ? size_t(*panelNumber) : view.panels.size());
}

TypedParameter<double> makeCoordinateParameter(const char* key, Text label, Text help, double defaultValue)
{
    return Parameter::makeReal(key, std::move(label), std::move(help), defaultValue, 0, 1, 0.01);
}

} // namespace

NodeType declareInsetNode()
{
    NodeType type{.key = "inset",
                  .label = Text::tr("Inset"),
                  .help = Text::tr("Shows a magnified region of each scene in a corner of its panel."),
                  .category = &categories::view,
                  .isInstant = true};
    const auto input = type.add(sockets::makeInput("view", sockets::view));
    const Text centerHelp =
        Text::tr("The center of the magnified region, from 0 to 1. You can also drag its frame.");
    const auto x =
        type.add(makeCoordinateParameter("x", Text::fromLiteral("X"), centerHelp, 0.5).markAsNavigation());
    const auto y =
        type.add(makeCoordinateParameter("y", Text::fromLiteral("Y"), centerHelp, 0.5).markAsNavigation());
    const auto zoom = type.add(Parameter::makeReal(
        "zoom", Text::tr("Magnification"),
        Text::tr("The inset is ray traced at full resolution, not upscaled."), 4, 1, 1000, 0.1));
    const auto corner =
        type.add(Parameter::makeChoice<InsetCorner>(
                     "corner", Text::tr("Corner", "of a panel"),
                     Text::tr("Automatic is the bottom corner farther from the magnified region."),
                     {{InsetCorner::Automatic, "auto", Text::tr("Automatic")},
                      {InsetCorner::TopLeft, "top_left", Text::tr("Top left")},
                      {InsetCorner::TopRight, "top_right", Text::tr("Top right")},
                      {InsetCorner::BottomLeft, "bottom_left", Text::tr("Bottom left")},
                      {InsetCorner::BottomRight, "bottom_right", Text::tr("Bottom right")}})
                     .hideOnNode());
    const auto size = type.add(
        Parameter::makeReal("size", Text::tr("Size"),
                            Text::tr("The side of the inset, as a fraction of the panel's shorter side."),
                            0.42, 0.05, 1, 0.01)
            .hideOnNode());
    const auto panel = type.add(makePanelParameter().hideOnNode());
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        View view = *context.get(input);
        for (const size_t index : selectPanelIndices(view, context.get(panel)))
            if (auto* scene = std::get_if<ScenePanel>(&view.panels[index]))
                scene->inset = {Vec2(context.get(x), context.get(y)), static_cast<float>(context.get(zoom)),
                                context.get(corner), context.get(size)};
        return makeValue(std::move(view));
    });
    return type;
}

NodeType declareAnnotationNode()
{
    NodeType type{.key = "annotation",
                  .label = Text::tr("Annotation"),
                  .help = Text::tr("Adds a label, an arrow or both to a panel."),
                  .category = &categories::view,
                  .isInstant = true};
    const auto input = type.add(sockets::makeInput("view", sockets::view));
    const auto text = type.add(Parameter::makeString(
        "text", Text::tr("Text"), Text::tr("The label, which may contain live values such as {max}.")));
    const auto panel = type.add(makePanelParameter());
    const Text positionHelp =
        Text::tr("From 0 to 1, from the panel's top left corner. You can also drag it.");
    const auto x =
        type.add(makeCoordinateParameter("x", Text::fromLiteral("X"), positionHelp, 0.25).hideOnNode());
    const auto y =
        type.add(makeCoordinateParameter("y", Text::fromLiteral("Y"), positionHelp, 0.2).hideOnNode());
    const auto hasArrow =
        type.add(Parameter::makeBoolean("arrow", Text::tr("Arrow"),
                                        Text::tr("Draws an arrow from the label to the tip."), true)
                     .hideOnNode());
    const auto addTipParameter = [&](const char* key, Text label) {
        return type.add(makeCoordinateParameter(key, std::move(label), positionHelp, 0.5)
                            .hideOnNode()
                            .enableIfEqual(hasArrow, true));
    };
    const auto tipX = addTipParameter("tip_x", Text::tr("Tip X"));
    const auto tipY = addTipParameter("tip_y", Text::tr("Tip Y"));
    const auto color = type.add(Parameter::makeChoice<QRgb>("color", Text::tr("Color"),
                                                            Text::tr("The color of the text and the arrow."),
                                                            {{0x000000, "black", Text::tr("Black")},
                                                             {0xffffff, "white", Text::tr("White")},
                                                             {0xd01c1c, "red", Text::tr("Red")}})
                                    .hideOnNode());
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        View view = *context.get(input);
        const QPointF tip(context.get(tipX), context.get(tipY));
        for (const size_t index : selectPanelIndices(view, context.get(panel)))
            view.annotations.push_back({index,
                                        context.get(text),
                                        {context.get(x), context.get(y)},
                                        context.get(hasArrow) ? std::optional(tip) : std::nullopt,
                                        context.get(color)});
        return makeValue(std::move(view));
    });
    return type;
}

} // namespace raygrove::inline nodes
