#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareBoxesNode()
{
    const BoxSettings defaults;
    NodeType type{.key = "boxes",
                  .label = Text::tr("Bounding Boxes"),
                  .help = Text::tr("Draws the AABBs of a tree over a view, level by level."),
                  .category = &categories::view,
                  .isInstant = true};
    const auto input = type.add(sockets::makeInput("view", sockets::view));
    const auto lastLevel =
        type.add(Parameter::makeInteger("level", Text::tr("Level"),
                                        Text::tr("The deepest level that is drawn; the root is level 0."),
                                        defaults.lastLevel, 0, maxTreeDepth)
                     .markAsNavigation());
    const auto isSingleLevel =
        type.add(Parameter::makeBoolean("single", Text::tr("Only this level"),
                                        Text::tr("Draws one level instead of a range."), false)
                     .hideOnNode());
    const auto firstLevel = type.add(Parameter::makeInteger("from", Text::tr("From level"),
                                                            Text::tr("The first level of the range."),
                                                            defaults.firstLevel, 0, maxTreeDepth)
                                         .hideOnNode()
                                         .enableIfEqual(isSingleLevel, false));
    const auto coloring = type.add(
        Parameter::makeChoice<BoxColoring>(
            "color_by", Text::tr("Color by"), Text::tr("What the color of an AABB shows."),
            {{BoxColoring::Level, "level", Text::tr("Level")},
             {BoxColoring::Sibling, "sibling", Text::tr("Sibling"),
              Text::tr("The node's index among the children of its parent.")},
             {BoxColoring::Cost, "cost", Text::tr("SAH cost"),
              Text::tr(
                  "The SAH cost of the node's subtree, relative to the costliest subtree of its level.")}})
            .hideOnNode());
    const auto hasFaces =
        type.add(Parameter::makeBoolean("faces", Text::tr("Translucent faces"),
                                        Text::tr("Fills the deepest AABBs that are drawn."), false)
                     .hideOnNode());
    const auto faceOpacity =
        type.add(Parameter::makeReal("face_opacity", Text::tr("Face opacity"),
                                     Text::tr("The opacity of one AABB."), 0.12, 0.01, 1, 0.02)
                     .hideOnNode()
                     .enableIfEqual(hasFaces, true));
    const auto showsOverlap = type.add(
        Parameter::makeBoolean(
            "overlap", Text::tr("Highlight sibling overlap"),
            Text::tr("Fills the intersections of sibling AABBs at the deepest level that is drawn."), false)
            .hideOnNode());
    const auto renderFade =
        type.add(Parameter::makeReal("fade", Text::tr("Fade render"),
                                     Text::tr("How far the render under the lines is blended toward a flat "
                                              "color. A heatmap is never faded."),
                                     defaults.renderFade, 0, 1, 0.05)
                     .hideOnNode());
    const auto hiddenLines = type.add(
        Parameter::makeChoice<HiddenLines>("hidden", Text::tr("Occluded lines"),
                                           Text::tr("How lines are drawn where the mesh occludes them."),
                                           {{HiddenLines::Dimmed, "dimmed", Text::tr("Dimmed")},
                                            {HiddenLines::Hidden, "hidden", Text::tr("Hidden")},
                                            {HiddenLines::Visible, "shown", Text::tr("Shown")}})
            .hideOnNode());
    const auto drawsPlanes =
        type.add(Parameter::makeChoice<bool>(
                     "kd_style", Text::tr("KD-tree"),
                     Text::tr("Whether a KD-tree is drawn as cells or as split planes."),
                     {{false, "cells", Text::tr("Cells")}, {true, "planes", Text::tr("Split planes")}})
                     .hideOnNode());
    const auto lineWidth =
        type.add(Parameter::makeReal("line_width", Text::tr("Line width"),
                                     Text::tr("In pixels, at screen resolution."), 1.2, 0.3, 8, 0.1)
                     .hideOnNode());
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        const int level = context.get(lastLevel);
        const BoxSettings settings{context.get(isSingleLevel) ? level
                                                              : std::min(context.get(firstLevel), level),
                                   level,
                                   context.get(hiddenLines),
                                   context.get(drawsPlanes),
                                   static_cast<float>(context.get(lineWidth)),
                                   context.get(coloring),
                                   context.get(hasFaces) ? static_cast<float>(context.get(faceOpacity)) : 0,
                                   context.get(showsOverlap),
                                   static_cast<float>(context.get(renderFade))};
        // Independent of "level", so that stepping through the levels does not move the camera.
        const bool showsTopLevels =
            context.get(isSingleLevel) || context.get(firstLevel) <= defaults.lastLevel;
        View view = *context.get(input);
        for (Panel& panel : view.panels) {
            if (auto* scene = std::get_if<ScenePanel>(&panel)) {
                scene->boxes = settings;
                scene->setShowsTopLevels(showsTopLevels);
            }
        }
        return makeValue(std::move(view));
    });
    return type;
}

} // namespace raygrove::inline nodes
