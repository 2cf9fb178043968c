#include "core/base/error.h"
#include "core/figure/page/page_content.h"
#include "core/figure/page/panel_lists.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline nodes {
namespace {

TypedParameter<QString> makeHeadingsParameter(const char* key, Text label)
{
    return Parameter::makeString(
               key, std::move(label),
               Text::tr("Separated by |. A single entry with a live value, such as {tree} or "
                        "{scene}, applies to all."))
        .hideOnNode();
}

} // namespace

NodeType declareLayoutNode()
{
    NodeType type{
        .key = "layout",
        .label = Text::tr("Layout"),
        .help = Text::tr("Arranges views in a grid on a page, with labels, captions and a shared color bar."),
        .category = &categories::view,
        .isInstant = true};
    const auto views = type.add(sockets::makeViewsInput());
    const auto presetWidth = type.add(Parameter::makeChoice<std::optional<double>>(
        "page", Text::tr("Width", "of a picture"), Text::tr("The printed size of the figure."),
        {{175.0, "two_columns", Text::tr("Two columns, 175 mm")},
         {85.0, "one_column", Text::tr("One column, 85 mm")},
         {std::nullopt, "custom", Text::tr("Custom")}}));
    const auto customWidth =
        type.add(Parameter::makeReal("width_mm", Text::tr("Width in mm"),
                                     Text::tr("The printed size of the figure."), 120, 20, 2000, 1)
                     .hideOnNode()
                     .enableIfEqual(presetWidth, std::nullopt));
    const auto height =
        type.add(Parameter::makeOptionalReal("height_mm", Text::tr("Height in mm"),
                                             Text::tr("The printed size of the figure."), 20, 2000, 1)
                     .hideOnNode());
    const auto columnCount =
        type.add(Parameter::makeOptionalInteger("columns", Text::tr("Columns"),
                                                Text::tr("The number of panels per row."), 1, 16)
                     .hideOnNode());
    const auto fontSize =
        type.add(Parameter::makeReal("points", Text::tr("Font size"), Text::tr("In points."), 8, 4, 48, 0.5)
                     .hideOnNode());
    const auto typeface =
        type.add(Parameter::makeChoice<Typeface>(
                     "font", Text::tr("Typeface"),
                     Text::tr("Serif and Sans are Latin Modern, which matches LaTeX's default fonts."),
                     {{Typeface::Interface, "interface", Text::tr("As in the window")},
                      {Typeface::Serif, "serif", Text::tr("Serif")},
                      {Typeface::Sans, "sans", Text::tr("Sans")}})
                     .hideOnNode());
    const auto hasLabels =
        type.add(Parameter::makeBoolean("labels", Text::tr("Panel labels"),
                                        Text::tr("Adds (a), (b) and a caption below each panel."), true)
                     .hideOnNode());
    const auto hasLetters = type.add(
        Parameter::makeBoolean("letters", Text::tr("Panel letters"),
                               Text::tr("Starts each panel's caption with (a), (b) and so on."), true)
            .hideOnNode()
            .enableIfEqual(hasLabels, true));
    const auto legend = type.add(Parameter::makeChoice<LegendMode>(
                                     "legend", Text::tr("Legend"),
                                     Text::tr("One legend below the panels, one in each panel, or no legend "
                                              "and no color bar."),
                                     {{LegendMode::Shared, "shared", Text::tr("One for the figure")},
                                      {LegendMode::PerPanel, "each", Text::tr("In each panel")},
                                      {LegendMode::None, "none", Text::tr("No legend")}})
                                     .hideOnNode());
    const auto hasSharedBar =
        type.add(Parameter::makeBoolean(
                     "shared_bar", Text::tr("Shared color bar"),
                     Text::tr("Otherwise each heatmap has a separate color bar, with a histogram."), true)
                     .hideOnNode()
                     .enableIfNotEqual(legend, LegendMode::None));
    const auto columnHeadings =
        type.add(makeHeadingsParameter("column_headings", Text::tr("Column headings")));
    const auto rowHeadings = type.add(makeHeadingsParameter("row_headings", Text::tr("Row headings")));
    const auto hasAutomaticHeadings = type.add(
        Parameter::makeBoolean(
            "auto_headings", Text::tr("Automatic headings"),
            Text::tr("Heads a row or column with the tree, scene or level that its panels share."), true)
            .hideOnNode());
    const auto panelCaptions =
        type.add(Parameter::makeString(
                     "captions", Text::tr("Panel captions"),
                     Text::tr("Separated by |. The default for a scene is the label of its tree. A single "
                              "entry with a live value, such as {mean} or {sah:1}, applies to all."))
                     .hideOnNode());
    const auto caption =
        type.add(Parameter::makeString("caption", Text::tr("Caption"), Text::tr("The text below the figure."))
                     .hideOnNode());
    const auto contactSheetLevel = type.add(
        Parameter::makeOptionalInteger(
            "contact_sheet", Text::tr("Contact sheet to level"),
            Text::tr("Generates one row per scene, with one panel per level from 0 to this value."), 0, 15)
            .hideOnNode());
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        const double width = context.get(presetWidth).value_or(context.get(customWidth));
        View view;
        appendPanels(view, combineViews(context.get(views), context.progress));
        Page page{.sizeInMillimeters = {width, 0},
                  .fontPointSize = context.get(fontSize),
                  .hasLabels = context.get(hasLabels),
                  .sharesColorBar = context.get(hasSharedBar),
                  .panelCaptions = context.get(panelCaptions).split('|'),
                  .caption = context.get(caption),
                  .hasLetters = context.get(hasLetters),
                  .rowHeadings = context.get(rowHeadings).split('|'),
                  .columnHeadings = context.get(columnHeadings).split('|'),
                  .hasAutomaticHeadings = context.get(hasAutomaticHeadings),
                  .legend = context.get(legend),
                  .typeface = context.get(typeface)};
        const int panelCount = view.panels.size();
        view.columnCount = std::min(panelCount, panelCount % 3 == 0 && width > 100 ? 3 : 2);
        if (page.columnHeadings.size() > 1)
            view.columnCount = std::min<int>(panelCount, page.columnHeadings.size());
        if (const std::optional<int> lastLevel = context.get(contactSheetLevel)) {
            view = makeContactSheet(view, *lastLevel);
            view.columnCount = *lastLevel + 1;
            page.hasLetters = false;
        }
        if (view.panels.empty() || view.panels.size() > maxPanelCount)
            throw Error(Text::tr("The layout has %1 panels; expected 1 to %2.")
                            .arg(view.panels.size())
                            .arg(maxPanelCount));
        if (const std::optional<int> requestedColumnCount = context.get(columnCount))
            view.columnCount = std::min<int>(*requestedColumnCount, view.panels.size());
        view.page = page;
        view.page->sizeInMillimeters.setHeight(context.get(height).value_or(estimatePageHeight(view)));
        return makeValue(std::move(view));
    });
    type.requiresWorkerThread = [=](const NodeArguments& arguments) {
        return containsMesh(arguments.get(views));
    };
    return type;
}

} // namespace raygrove::inline nodes
