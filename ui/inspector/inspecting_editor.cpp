#include "ui/inspector/inspecting_editor.h"

#include "core/nodes/sockets.h"
#include "core/qt_support/translation.h"
#include "ui/theme/theme.h"

#include <QHBoxLayout>

namespace raygrove::inline ui {

InspectingEditor::InspectingEditor(Document& targetDocument, QSizeF minContentSize)
    : Editor(targetDocument), m_minContentSize(minContentSize)
{
    connect(&document, &Document::inspectionChanged, this, &InspectingEditor::refresh);
    connect(&document, &Document::resultsChanged, this, [this] {
        if (!selection)
            refresh(); // The placeholder shows whether a tree is being built.
    });
}

double InspectingEditor::contentScale() const
{
    return theme().limitScale(
        std::min(width() / m_minContentSize.width(), height() / m_minContentSize.height()));
}

void InspectingEditor::refresh()
{
    if (!isVisible())
        return;
    const auto previousSelection = std::exchange(selection, document.inspection());
    if (m_treeSelector)
        setDropDownText(*m_treeSelector,
                        localize(selection ? selection->inspectedTree->label() : Text::tr("Choose a tree")));
    onSelectionChanged(previousSelection.get());
    update();
}

QWidget* InspectingEditor::makeInspectorHeader(const QList<QWidget*>& widgets)
{
    m_treeSelector = makeMenuButton({}, [this] {
        Commands choices;
        for (const Node& node : document.graph().nodes)
            if (const Value* value = document.findValue({node.id, "tree"});
                value && value->type == &sockets::tree)
                choices.push_back({.label = value->as<Tree>()->label(),
                                   .run = [this, tree = value->as<Tree>()] { inspectTree(document, *tree); },
                                   .isChecked = selection && selection->inspectedTree == value->data});
        return choices;
    });
    auto* header = new QWidget;
    auto* rowLayout = new QHBoxLayout(header);
    rowLayout->setContentsMargins({});
    rowLayout->setSpacing(theme().px(3));
    for (QWidget* widget : QList<QWidget*>{m_treeSelector} + widgets)
        rowLayout->addWidget(widget);
    QTimer::singleShot(0, this, &InspectingEditor::refresh);
    return header;
}

QRectF InspectingEditor::beginPainting(QPainter& painter) const
{
    painter.fillRect(rect(), theme().figure.background);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(contentScale(), contentScale());
    painter.setFont(makeFigureFont());
    painter.setPen(theme().text);
    return {{}, QSizeF(size()) / contentScale()};
}

QString InspectingEditor::formatPlaceholder(const Text& message) const
{
    if (selection)
        return localize(message);
    return localize(document.isBusy() ? Text::tr("Building…")
                                      : Text::tr("Choose a tree above, or click a pixel in a viewport."));
}

void InspectingEditor::paintPlaceholder(QPainter& painter, const Text& message) const
{
    painter.setPen(theme().secondaryText);
    painter.drawText(QRectF({}, QSizeF(size()) / contentScale()).adjusted(20, 0, -20, 0),
                     Qt::AlignCenter | Qt::TextWordWrap, formatPlaceholder(message));
}

} // namespace raygrove::inline ui
