#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareViewerNode()
{
    NodeType type{.key = "viewer",
                  .label = Text::tr("Viewer"),
                  .help = Text::tr(
                      "Displays its inputs in a viewport: side by side, or two views as a wipe comparison."),
                  .category = &categories::output,
                  .isInstant = true};
    const auto views = type.add(sockets::makeViewsInput());
    const auto isWipe =
        type.add(Parameter::makeBoolean("wipe", Text::tr("Wipe"),
                                        Text::tr("Overlays two views, with a draggable divider."), false)
                     .hideOnNode());
    const auto wipePosition =
        type.add(Parameter::makeReal("wipe_at", Text::tr("Divider"),
                                     Text::tr("From 0 at the left to 1 at the right."), 0.5, 0, 1, 0.01)
                     .hideOnNode()
                     .markAsNavigation()
                     .enableIfEqual(isWipe, true));
    const auto columnCount =
        type.add(Parameter::makeOptionalInteger("columns", Text::tr("Columns"),
                                                Text::tr("The number of panels per row."), 1, 16)
                     .hideOnNode()
                     .enableIfEqual(isWipe, false));
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        View view = combineViews(context.get(views), context.progress);
        view.columnCount = context.get(columnCount).value_or(view.columnCount);
        if (context.get(isWipe) && view.panels.size() == 2)
            view.wipePosition = context.get(wipePosition);
        return makeValue(std::move(view));
    });
    type.requiresWorkerThread = [=](const NodeArguments& arguments) {
        return containsMesh(arguments.get(views));
    };
    return type;
}

} // namespace raygrove::inline nodes
