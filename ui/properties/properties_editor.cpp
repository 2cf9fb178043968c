#include "ui/properties/properties_editor.h"

#include "core/graph/edits.h"
#include "ui/controls/offscreen_painting.h"
#include "ui/document/graph_actions.h"
#include "ui/properties/listed_nodes.h"
#include "ui/properties/section_painting.h"

#include <QLabel>
#include <QSettings>

namespace raygrove::inline ui {

PropertiesEditor::PropertiesEditor(Document& targetDocument, std::function<QStringList()> getNodeIds)
    : Editor(targetDocument), m_getNodeIds(std::move(getNodeIds))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    for (const auto signal : {&Document::graphChanged, &Document::selectionChanged, &Document::resultsChanged,
                              &Document::treeVersionsChanged})
        connect(&document, signal, this, &PropertiesEditor::updateLayout);
    connect(m_scrollBar, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
}

QWidget* PropertiesEditor::makeHeader()
{
    return new QLabel(localize(m_followsInspection ? Text::tr("Tree Settings") : Text::tr("Properties")));
}

QJsonObject PropertiesEditor::state() const
{
    QJsonObject fields;
    if (m_followsInspection)
        fields["inspected"] = true;
    if (!m_typeFilter.empty())
        fields["types"] = QJsonArray::fromStringList(m_typeFilter);
    if (!m_expandedStates.empty())
        fields["expanded"] = m_expandedStates;
    return fields;
}

void PropertiesEditor::restoreState(const QJsonObject& state)
{
    m_typeFilter = state["types"].toVariant().toStringList();
    m_followsInspection = state["inspected"].toBool();
    m_expandedStates = state["expanded"].toObject();
}

bool PropertiesEditor::isOverview() const
{
    return m_selection.empty() && m_typeFilter.empty() && !m_followsInspection && !m_getNodeIds;
}

std::vector<const Node*> PropertiesEditor::collectVisibleNodes() const
{
    const Graph& flat = document.graph();
    if (m_followsInspection)
        return findInspectedTreeNodes(flat);
    if (m_getNodeIds)
        return listWithMembers(flat, m_getNodeIds());
    const QStringList selectedIds = listInGraphOrder(flat, document.selection());
    return selectedIds.empty() ? listNodesOfTypes(flat, m_typeFilter) : listWithMembers(flat, selectedIds);
}

void PropertiesEditor::updateLayout()
{
    if (std::exchange(m_selection, document.selection()) != m_selection && !m_followsInspection &&
        !m_getNodeIds)
        m_scrollBar->setValue(0);
    const std::vector<const Node*> nodes = collectVisibleNodes();
    m_layout = layOutSections(
        nodes, document,
        {.width = width() / theme().scale,
         .expandedStates = m_expandedStates,
         .isOverview = isOverview(),
         .expandsMoreByDefault = nodes.size() == 1 || m_followsInspection || !m_typeFilter.empty()});
    m_scrollBar->setRange(0, std::max(theme().px(m_layout.height) - height(), 0));
    m_scrollBar->setPageStep(height());
    m_scrollBar->setSingleStep(theme().px(fieldHeight));
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
    update();
}

std::vector<PaintedControl> PropertiesEditor::listSectionControls(const PropertySection& section)
{
    const QString& id = section.node.id;
    const QTransform transform = contentToWidgetTransform();
    const auto toggleSection = [this, id, isExpanded = section.isExpanded] {
        m_expandedStates[id] = !isExpanded;
        updateLayout();
    };
    const auto toggleMore = [this, key = makeMoreSettingsKey(section.node),
                             isExpanded = section.isMoreExpanded] {
        QSettings().setValue(key, !isExpanded);
        updateLayout();
    };
    std::vector<PaintedControl> controls{{.id = "type:" + id,
                                          .rect = transform.mapRect(section.typeMenu),
                                          .role = QAccessible::ButtonMenu,
                                          .name = localize(Text::tr("Change")),
                                          .activate = [this, section] { popUpTypeMenu(section); }},
                                         {.id = "section:" + id,
                                          .rect = transform.mapRect(section.header),
                                          .name = localize(getSectionTitle(section, document)),
                                          .activate = toggleSection,
                                          .isExpanded = section.isExpanded},
                                         {.id = "more:" + id,
                                          .rect = transform.mapRect(section.moreHeader),
                                          .name = localize(Text::tr("More settings")),
                                          .activate = toggleMore,
                                          .isExpanded = section.isMoreExpanded},
                                         {.id = "write:" + id,
                                          .rect = transform.mapRect(section.button),
                                          .name = localize(Text::tr("Write File")),
                                          .activate = [this, id] { Q_EMIT document.writeRequested(id); }}};
    std::erase_if(controls, [](const PaintedControl& control) { return control.rect.isEmpty(); });
    return controls;
}

std::vector<PaintedControl> PropertiesEditor::listControls()
{
    std::vector<PaintedControl> controls;
    for (const PropertySection& section : m_layout.sections)
        controls.append_range(listSectionControls(section));
    for (const Field& field : m_layout.fields)
        controls.push_back(makeFieldControl(field, contentToWidgetTransform().mapRect(field.rect), *this));
    std::ranges::stable_sort(controls, {}, [](const PaintedControl& control) { return control.rect.top(); });
    return controls;
}

void PropertiesEditor::scrollToRect(const QRectF& rect)
{
    m_scrollBar->setValue(m_scrollBar->value() + computeScrollDelta(rect, height()));
}

QTransform PropertiesEditor::contentToWidgetTransform() const
{
    return QTransform::fromTranslate(0, -m_scrollBar->value()).scale(theme().scale, theme().scale);
}

const Field* PropertiesEditor::findField(QPointF widgetPosition) const
{
    const auto match = std::ranges::find_if(m_layout.fields, [&](const Field& field) {
        return contentToWidgetTransform().mapRect(field.rect).contains(widgetPosition);
    });
    return match == m_layout.fields.end() ? nullptr : &*match;
}

QRectF PropertiesEditor::getFieldRect(const Socket& parameter) const
{
    const auto match = std::ranges::find(m_layout.fields, parameter, &Field::socket);
    return match == m_layout.fields.end() ? QRectF() : contentToWidgetTransform().mapRect(match->rect);
}

std::vector<StatusHint> PropertiesEditor::idleHints() const
{
    return {{"left", {}, Text::tr("Drag a number, or click to type")},
            {"right", {}, Text::tr("Reset to Default")}};
}

void PropertiesEditor::popUpTypeMenu(const PropertySection& section)
{
    Commands choices;
    for (const NodeType& type : getRegistry().types)
        if (type.family == section.type->family)
            choices.push_back({.label = type.label,
                               .run =
                                   [this, &type, id = section.node.id] {
                                       document.applyEdit(
                                           [&](Graph& graph) { changeNodeType(graph, id, type); });
                                   },
                               .isChecked = &type == section.type,
                               .help = type.help});
    popUpDropDown(this, contentToWidgetTransform().mapRect(section.typeMenu).toRect(), choices);
}

std::unique_ptr<Gesture> PropertiesEditor::handlePress(Qt::MouseButton button)
{
    const Field* field = findField(pointer().position);
    if (field && button == Qt::RightButton)
        popUpFieldMenu(*field, *this);
    if (button != Qt::LeftButton)
        return {};
    if (field)
        return handleFieldPress(Field(*field), contentToWidgetTransform().mapRect(field->rect), *this);
    for (const PropertySection& section : m_layout.sections) {
        for (const PaintedControl& control : listSectionControls(section)) {
            if (control.rect.contains(pointer().position)) {
                control.activate();
                return {};
            }
        }
    }
    return {};
}

QString PropertiesEditor::getToolTip(QPointF widgetPosition) const
{
    if (const Field* field = findField(widgetPosition))
        return formatFieldToolTip(*field, document);
    for (const PropertySection& section : m_layout.sections)
        if (section.type && contentToWidgetTransform().mapRect(section.header).contains(widgetPosition))
            return localize(section.type->help);
    return {};
}

void PropertiesEditor::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QTransform transform = contentToWidgetTransform();
    const auto point =
        underMouse() ? std::optional(transform.inverted().map(pointer().position)) : std::nullopt;
    const QRectF exposedRect = transform.inverted().mapRect(QRectF(event->rect())).adjusted(-2, -2, 2, 2);
    paintOffscreen(painter, *this, event->rect(), theme().panel, [&](QPainter& canvas) {
        canvas.setTransform(transform);
        canvas.setFont(makeFigureFont());
        for (const PropertySection& section : m_layout.sections)
            if (section.box.intersects(exposedRect))
                paintSection(canvas, section, document, point);
        for (const Field& field : m_layout.fields)
            if (field.rect.intersects(exposedRect))
                paintField(canvas, field, document, point && field.rect.contains(*point));
    });
    if (m_layout.sections.empty()) {
        painter.setTransform(transform);
        painter.setFont(makeFigureFont());
        painter.setPen(theme().secondaryText);
        painter.drawText(QRectF({}, QSizeF(size()) / theme().scale).adjusted(12, 0, -12, 0),
                         Qt::AlignCenter | Qt::TextWordWrap,
                         localize(Text::tr("Select or add a node to edit its settings.")));
    }
}

void PropertiesEditor::resizeEvent(QResizeEvent*)
{
    m_scrollBar->setGeometry(width() - theme().px(8), 0, theme().px(8), height());
    updateLayout();
}

void PropertiesEditor::wheelEvent(QWheelEvent* event)
{
    m_scrollBar->setValue(m_scrollBar->value() - event->angleDelta().y() / 2);
}

} // namespace raygrove::inline ui
