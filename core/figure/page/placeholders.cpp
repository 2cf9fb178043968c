#include "core/figure/page/placeholders.h"

#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QFileInfo>
#include <QLocale>
#include <QRegularExpression>
#include <cmath>

namespace raygrove::inline figure {
namespace {

/// In the order of LiveValue.
QStringList getLiveValueKeys()
{
    return {"tree",   "scene", "triangles", "depth",  "level", "nodes",
            "leaves", "sah",   "mean",      "median", "p95",   "max"};
}

/// Captures the panel letter, the key and the number of decimals.
const QRegularExpression& getPlaceholderPattern()
{
    static const QRegularExpression pattern(R"(\{(?:([a-z]{1,2})\.)?()" + getLiveValueKeys().join('|') +
                                            R"()(?::(\d))?\})");
    return pattern;
}

LiveValue getLiveValue(const QRegularExpressionMatch& match)
{
    return static_cast<LiveValue>(getLiveValueKeys().indexOf(match.captured(2)));
}

bool hasLiveValue(const Panel& panel, LiveValue value)
{
    const auto* scene = std::get_if<ScenePanel>(&panel);
    return scene && (value != LiveValue::Level || scene->boxes) &&
           (value < LiveValue::Mean || std::holds_alternative<HeatmapSettings>(scene->request.settings));
}

QString formatLiveValue(const Cell& cell, const QString& decimalCount)
{
    const std::optional<double> number = toNumber(cell);
    if (number && !decimalCount.isEmpty())
        return QLocale(QLocale::English).toString(*number, 'f', decimalCount.toInt());
    if (number)
        return formatNumber(std::round(*number * 100) / 100);
    return std::holds_alternative<Text>(cell) ? localize(std::get<Text>(cell)) : "…";
}

} // namespace

QString formatPanelLetter(size_t panelIndex)
{
    const int index = static_cast<int>(panelIndex);
    return (index < 26 ? QString() : QChar('a' + index / 26 - 1)) + QChar('a' + index % 26);
}

bool hasPlaceholders(const QString& text)
{
    return text.contains(getPlaceholderPattern());
}

bool canExpandPlaceholders(const QString& text, const Panel& panel)
{
    for (auto matches = getPlaceholderPattern().globalMatch(text); matches.hasNext();)
        if (const QRegularExpressionMatch match = matches.next();
            !match.hasCaptured(1) && !hasLiveValue(panel, getLiveValue(match)))
            return false;
    return true;
}

Cell getUnmeasuredValue(const ScenePanel& scene, LiveValue value)
{
    const Tree& tree = *scene.request.tree;
    switch (value) {
    case LiveValue::Tree:
        return scene.request.baselineTree
                   ? Text::tr("%1  minus  %2").arg(tree.label()).arg(scene.request.baselineTree->label())
                   : tree.label();
    case LiveValue::Scene:
        return toText(QFileInfo(QString::fromStdString(tree.mesh->name)).completeBaseName());
    case LiveValue::Triangles:
        return int64_t{tree.mesh->triangleCount()};
    case LiveValue::Depth:
        return int64_t{tree.depth()};
    case LiveValue::Level:
        return int64_t{scene.boxes.value_or(BoxSettings()).lastLevel};
    case LiveValue::Nodes:
    case LiveValue::Leaves:
        return static_cast<int64_t>(tree.accelerator.nodeCount());
    default:
        return 88.88;
    }
}

QString expandPlaceholders(const QString& text, std::span<const Panel> panels,
                           std::optional<size_t> panelIndex, const LiveValueProvider& getValue)
{
    QString result;
    qsizetype offset = 0;
    for (const QRegularExpressionMatch& match : getPlaceholderPattern().globalMatch(text)) {
        const LiveValue value = getLiveValue(match);
        const auto isSource = [&](size_t index) {
            return hasLiveValue(panels[index], value) &&
                   (match.hasCaptured(1) ? match.captured(1) == formatPanelLetter(index)
                                         : index == panelIndex.value_or(index));
        };
        size_t index = 0;
        while (index < panels.size() && !isSource(index))
            ++index;
        result += text.mid(offset, match.capturedStart() - offset);
        offset = match.capturedEnd();
        if (index == panels.size())
            result += "–";
        else
            result +=
                formatLiveValue(getValue ? getValue(index, value)
                                         : getUnmeasuredValue(std::get<ScenePanel>(panels[index]), value),
                                match.captured(3));
    }
    return result + text.mid(offset);
}

} // namespace raygrove::inline figure
