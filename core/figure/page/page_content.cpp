#include "core/figure/page/page_content.h"

#include "core/figure/charts/plot_data.h"
#include "core/figure/page/placeholders.h"
#include "core/qt_support/translation.h"

#include <cmath>
#include <ranges>

namespace raygrove::inline figure {
namespace {

/// The panel indices of each row, or of each column.
using PanelLines = std::vector<std::vector<size_t>>;

const ScenePanel* findHeatmap(const Panel& panel)
{
    const auto* scene = std::get_if<ScenePanel>(&panel);
    return scene && std::holds_alternative<HeatmapSettings>(scene->request.settings) ? scene : nullptr;
}

bool hasText(const QStringList& entries)
{
    return !entries.join(QString()).trimmed().isEmpty();
}

/// A single entry with placeholders applies to every panel, row or column.
bool isTemplate(const QStringList& entries)
{
    return entries.size() == 1 && hasPlaceholders(entries.front());
}

QString getEntry(const QStringList& entries, size_t index)
{
    return entries.value(isTemplate(entries) ? 0 : index).trimmed();
}

/// Returns the expansion of `text` that all of `indices` share, if there is one.
std::optional<QString> findCommonExpansion(const View& view, const std::vector<size_t>& indices,
                                           const QString& text)
{
    const QString first = expandPlaceholders(text, view.panels, indices.front());
    const bool isCommon = std::ranges::all_of(indices, [&](size_t index) {
        return canExpandPlaceholders(text, view.panels[index]) &&
               expandPlaceholders(text, view.panels, index) == first;
    });
    return isCommon && !first.isEmpty() ? std::optional(first) : std::nullopt;
}

/// Returns whether the panels of each line agree on `text`, and no two lines do.
bool identifiesLines(const View& view, const PanelLines& lines, const QString& text)
{
    QStringList expansions;
    for (const std::vector<size_t>& line : lines)
        expansions += findCommonExpansion(view, line, text).value_or(QString());
    return !expansions.contains(QString()) && expansions.removeDuplicates() == 0;
}

QString chooseAutomaticHeading(const View& view, const Page& page, const PanelLines& lines)
{
    const bool showsSingleLevels = std::ranges::all_of(view.panels, [](const Panel& panel) {
        const auto* scene = std::get_if<ScenePanel>(&panel);
        return scene && scene->boxes && scene->boxes->firstLevel == scene->boxes->lastLevel;
    });
    if (showsSingleLevels && lines.size() > 1 && identifiesLines(view, lines, "{level}"))
        return localize(Text::tr("Level %1").arg("{level}"));
    // A heading would repeat the user's captions, and is pointless for a line of one panel.
    if ((hasText(page.panelCaptions) && !isTemplate(page.panelCaptions)) || lines.front().size() < 2)
        return {};
    if (identifiesLines(view, lines, "{tree}"))
        return "{tree}";
    return lines.size() > 1 && identifiesLines(view, lines, "{scene}") ? "{scene}" : QString();
}

QStringList makeHeadings(const View& view, const Page& page, const PanelLines& lines, QStringList entries)
{
    if (!hasText(entries) && page.hasAutomaticHeadings && page.hasLabels)
        entries = {chooseAutomaticHeading(view, page, lines)};
    QStringList headings;
    for (size_t index = 0; index < lines.size(); ++index)
        headings += getEntry(entries, index);
    return hasText(headings) ? headings : QStringList();
}

void addCaptionsAndHeadings(PageContent& content, const View& view, const Page& page, size_t columnCount)
{
    PanelLines rows((view.panels.size() + columnCount - 1) / columnCount);
    PanelLines columns(std::min(columnCount, view.panels.size()));
    for (size_t index = 0; index < view.panels.size(); ++index) {
        rows[index / columnCount].push_back(index);
        columns[index % columnCount].push_back(index);
    }
    content.rowHeadings = makeHeadings(view, page, rows, page.rowHeadings);
    content.columnHeadings = makeHeadings(view, page, columns, page.columnHeadings);

    // The user's heading names the tree, unless the crossing lines are what tells the trees apart.
    const auto namesTree = [&](const QStringList& headings, const PanelLines& lines,
                               const PanelLines& crossingLines, size_t line) {
        const QString heading = headings.value(line);
        if (hasPlaceholders(heading))
            return heading.contains("{tree}");
        return !heading.isEmpty() &&
               (findCommonExpansion(view, lines[line], "{tree}") ||
                (&lines == &columns && !identifiesLines(view, crossingLines, "{tree}")));
    };
    for (size_t index = 0; index < view.panels.size() && page.hasLabels; ++index) {
        const Panel& panel = view.panels[index];
        QString caption = getEntry(page.panelCaptions, index);
        if (isTemplate(page.panelCaptions) && !canExpandPlaceholders(caption, panel))
            caption.clear();
        if (caption.isEmpty() && std::holds_alternative<ScenePanel>(panel) &&
            !namesTree(content.rowHeadings, rows, columns, index / columnCount) &&
            !namesTree(content.columnHeadings, columns, rows, index % columnCount))
            caption = "{tree}";
        if (page.hasLetters && view.panels.size() > 1)
            caption.prepend('(' + formatPanelLetter(index) + ") ");
        content.panelCaptions += caption.trimmed();
    }
    if (!hasText(content.panelCaptions))
        content.panelCaptions.clear();
}

/// Returns the first panel of each group of heatmaps, or nothing if a group's panels have different scales.
std::vector<size_t> findColorBarPanels(const View& view)
{
    std::map<HeatGroupKey, HeatScale> scales;
    std::vector<size_t> indices;
    for (size_t index = 0; index < view.panels.size(); ++index) {
        const ScenePanel* heatmap = findHeatmap(view.panels[index]);
        if (!heatmap)
            continue;
        const auto [entry, isNew] = scales.emplace(makeHeatGroupKey(heatmap->request), heatmap->scale);
        if (entry->second != heatmap->scale)
            return {};
        if (isNew)
            indices.push_back(index);
    }
    return indices;
}

void mergeLegendRow(std::vector<LegendRow>& legend, const LegendRow& row, const std::string& title)
{
    const auto match =
        std::ranges::find(legend, title, [](const LegendRow& entry) { return entry.title.toEnglish(); });
    if (match == legend.end())
        return legend.push_back(row);
    // Rows of the same title differ only in their range of levels or children.
    for (const auto& swatch : row.swatches)
        if (!std::ranges::contains(match->swatches, swatch))
            match->swatches.insert(
                std::ranges::upper_bound(match->swatches, swatch.first.toInt(), {},
                                         [](const auto& entry) { return entry.first.toInt(); }),
                swatch);
}

/// Moves the rows with swatches to the shared legend, and the notes that apply to every heatmap.
void shareLegends(PageContent& content, const View& view)
{
    std::map<std::string, ptrdiff_t> heatmapCountByTitle;
    for (size_t index = 0; index < view.panels.size(); ++index)
        for (const LegendRow& row : content.panelLegends[index])
            heatmapCountByTitle[row.title.toEnglish()] += findHeatmap(view.panels[index]) != nullptr;
    const ptrdiff_t heatmapCount = std::ranges::count_if(view.panels, findHeatmap);
    for (std::vector<LegendRow>& rows : content.panelLegends) {
        for (const LegendRow& row : std::exchange(rows, {})) {
            const std::string title = row.title.toEnglish();
            if (!row.swatches.empty() || (heatmapCount > 0 && heatmapCountByTitle[title] == heatmapCount))
                mergeLegendRow(content.sharedLegend, row, title);
            else
                rows.push_back(row);
        }
    }
}

bool hasSeries(const Panel& panel)
{
    const auto* plot = std::get_if<PlotPanel>(&panel);
    return plot && plot->kind != PlotKind::Grid && plot->seriesColumn;
}

} // namespace

PageContent makePageContent(const View& view, int columnCount)
{
    PageContent content;
    const LegendMode mode = view.page ? view.page->legend : LegendMode::PerPanel;
    for (const Panel& panel : view.panels) {
        const auto* scene = std::get_if<ScenePanel>(&panel);
        content.panelLegends.push_back(scene && mode != LegendMode::None
                                           ? makeLegendRows(*scene, view.page.has_value())
                                           : std::vector<LegendRow>());
    }
    if (!view.page || view.panels.empty())
        return content;
    addCaptionsAndHeadings(content, view, *view.page, columnCount);
    if (mode == LegendMode::Shared)
        shareLegends(content, view);
    if (mode != LegendMode::None && view.page->sharesColorBar)
        content.colorBarPanels = findColorBarPanels(view);
    content.hasPanelColorBars = mode != LegendMode::None && content.colorBarPanels.empty();
    return content;
}

QStringList findSharedSeries(const View& view)
{
    if (std::ranges::count_if(view.panels, hasSeries) < 2)
        return {};
    std::vector<QStringList> seriesLists;
    for (const Panel& panel : view.panels | std::views::filter(hasSeries))
        seriesLists.push_back(computePlotData(std::get<PlotPanel>(panel)).series);
    return std::ranges::adjacent_find(seriesLists, std::not_equal_to()) == seriesLists.end()
               ? seriesLists.front()
               : QStringList();
}

double estimatePageHeight(const View& view)
{
    const Page page = view.page.value_or(Page());
    const PageContent content = makePageContent(view, view.columnCount);
    const double lineHeight = page.fontPointSize * 25.4 / 72 * 1.5;
    const double width = page.sizeInMillimeters.width();
    const double panelWidth = (width - lineHeight * !content.rowHeadings.empty()) / view.columnCount;
    const auto estimateLineCount = [&](const QStringList& texts, double availableWidth) {
        double lineCount = 0;
        for (const QString& text : texts)
            lineCount = std::max(
                lineCount, std::ceil(0.35 * lineHeight * expandPlaceholders(text, view.panels, {}).size() /
                                     std::max(availableWidth, lineHeight)));
        return lineCount;
    };
    const double rowCount = std::ceil(double(view.panels.size()) / view.columnCount);
    const bool hasOwnColorBars = content.hasPanelColorBars && std::ranges::any_of(view.panels, findHeatmap);
    const bool hasLegend =
        !content.sharedLegend.empty() ||
        (page.legend == LegendMode::Shared && std::ranges::count_if(view.panels, hasSeries) > 1);
    const double lineCount =
        rowCount * (estimateLineCount(content.panelCaptions, panelWidth) + 2.5 * hasOwnColorBars) +
        estimateLineCount(content.columnHeadings, panelWidth) + 1.5 * hasLegend +
        2.5 * content.colorBarPanels.size() + estimateLineCount({page.caption}, width);
    return std::round(rowCount * 0.68 * panelWidth + lineHeight * lineCount);
}

} // namespace raygrove::inline figure
