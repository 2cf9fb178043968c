#include "ui/properties/section_layout.h"

#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"

#include <QFontMetricsF>
#include <QSettings>

namespace raygrove::inline ui {
namespace {

/// In a narrower section, the type menu has no label, which leaves the space to the title.
constexpr double minLabeledMenuWidth = 220;

class SectionLayoutBuilder {
public:
    SectionLayoutBuilder(Document& document, const SectionLayoutOptions& options)
        : m_document(document), m_options(options), m_rowRect(14, 4, options.width - 32, fieldHeight + 1)
    {
    }

    SectionLayout build(const std::vector<const Node*>& nodes) &&
    {
        for (const Node* node : nodes)
            addSection(*node);
        m_layout.height = m_rowRect.top();
        return std::move(m_layout);
    }

private:
    /// Whether `node` belongs to a listed group that exposes parameters, which stand for those of its
    /// members.
    bool isInListedGroup(const Node& node) const;
    void addSection(const Node& node);
    /// Adds nothing if a group's section already has a field for `parameter`.
    void addField(const QString& nodeId, const Parameter& parameter);
    void addFields(PropertySection& section);

    Document& m_document;
    const SectionLayoutOptions& m_options;
    QRectF m_rowRect; ///< The next free row.
    SectionLayout m_layout;
};

bool SectionLayoutBuilder::isInListedGroup(const Node& node) const
{
    const QStringList ancestorIds = listAncestors(m_document.graph(), node.id);
    return std::ranges::any_of(m_layout.sections, [&](const PropertySection& section) {
        return ancestorIds.contains(section.node.id) &&
               !getGroupDefinition(m_document.graph(), section.node.id).parameters.empty();
    });
}

void SectionLayoutBuilder::addSection(const Node& node)
{
    PropertySection section{node, getRegistry().find(node.type)};
    section.isExpanded = m_options.expandedStates.value(node.id).toBool(
        m_options.isOverview ? section.type->family == "scene" || section.type->family == "accelerator"
                             : !isInListedGroup(node));
    section.header = m_rowRect.adjusted(-10, 0, 10, 3);
    m_rowRect.translate(0, section.header.height());
    if (section.type && !section.type->family.isEmpty())
        section.typeMenu = section.header.adjusted(
            section.header.width() - (section.header.width() < minLabeledMenuWidth ? 28 : 76), 3, -10, -3);

    if (const QString error = localize(m_document.states().value(node.id).error);
        !error.isEmpty() && section.isExpanded &&
        !isUnconfigured(m_document.graph(), getRegistry(), node.id)) {
        section.error = m_rowRect;
        section.error.setHeight(
            QFontMetricsF(makeFigureFont())
                .boundingRect(m_rowRect.adjusted(6, 0, -6, 0), Qt::TextWrapAnywhere, error)
                .height() +
            22);
        m_rowRect.translate(0, section.error.height() + 3);
    }
    if (section.isExpanded && section.type) {
        addFields(section);
        if (section.type->write) {
            section.button = m_rowRect.adjusted(0, 1, 0, -1);
            m_rowRect.translate(0, m_rowRect.height());
        }
        if (const QString notes = formatSectionNotes(node.id, m_document); !notes.isEmpty()) {
            section.notes = m_rowRect.translated(0, 3);
            section.notes.setHeight(
                QFontMetricsF(makeFigureFont()).boundingRect(m_rowRect, Qt::TextWordWrap, notes).height());
            m_rowRect.translate(0, section.notes.height() + 3);
        }
        m_rowRect.translate(0, 6);
    }
    section.box = {section.header.topLeft(), QPointF(section.header.right(), m_rowRect.top())};
    m_rowRect.translate(0, 3);
    m_layout.sections.push_back(section);
}

void SectionLayoutBuilder::addField(const QString& nodeId, const Parameter& parameter)
{
    const Socket socket{nodeId, parameter.key};
    if (!std::ranges::contains(m_layout.fields, socket, &Field::socket))
        layOutFields(m_layout.fields,
                     {.node = nodeId,
                      .parameter = &parameter,
                      .isDriven = !m_document.graph().findSources(socket).empty(),
                      .isLabeled = true},
                     m_rowRect);
}

void SectionLayoutBuilder::addFields(PropertySection& section)
{
    const Node& node = section.node;
    for (const Socket& socket :
         node.isGroup() ? listExposedParameters(m_document.graph(), node.id) : std::vector<Socket>()) {
        const Node* member = m_document.graph().find(socket.node);
        const NodeType* type = member ? getRegistry().find(member->type) : nullptr;
        if (const Parameter* parameter = type ? type->findParameter(socket.key) : nullptr;
            parameter && parameter->isEnabled(member->parameters))
            addField(socket.node, *parameter);
    }
    std::vector<const Parameter*> commonParameters;
    std::vector<const Parameter*> otherParameters;
    for (const Parameter& parameter : section.type->parameters)
        if (parameter.isEnabled(node.parameters))
            (parameter.isVisibleOnNode ? commonParameters : otherParameters).push_back(&parameter);
    const auto addRows = [&](const std::vector<const Parameter*>& parameters) {
        for (const Parameter* parameter : parameters)
            addField(node.id, *parameter);
    };
    addRows(commonParameters);
    // A fold of a single row would save no space.
    if (commonParameters.empty() || otherParameters.size() < 2)
        return addRows(otherParameters);
    section.moreHeader = m_rowRect.adjusted(-4, 1, 4, -1);
    m_rowRect.translate(0, m_rowRect.height());
    section.isMoreExpanded =
        QSettings().value(makeMoreSettingsKey(node), m_options.expandsMoreByDefault).toBool();
    section.changedMoreCount = std::ranges::count_if(otherParameters, [&](const Parameter* parameter) {
        return !parameter->isNavigation &&
               m_document.getParameter({node.id, parameter->key}) != parameter->defaultValue;
    });
    if (section.isMoreExpanded)
        addRows(otherParameters);
}

} // namespace

SectionLayout layOutSections(const std::vector<const Node*>& nodes, Document& document,
                             const SectionLayoutOptions& options)
{
    return SectionLayoutBuilder(document, options).build(nodes);
}

Text getSectionTitle(const PropertySection& section, const Document& document)
{
    if (section.node.isGroup() && section.node.label.isEmpty())
        return getGroupTitle(getGroupDefinition(document.graph(), section.node.id));
    // Disambiguate view nodes of the same type by the title of their upstream tree.
    Text title = getNodeTitle(section.node, getRegistry());
    if (section.type && section.type->category == &categories::view && section.node.label.isEmpty())
        if (const Node* tree = document.graph().find(
                findNearestUpstreamNode(document.graph(), section.node.id, getTreeNodeTypes())))
            title = Text::tr("%1 · %2").arg(title).arg(getNodeTitle(*tree, getRegistry()));
    return title;
}

QString formatSectionNotes(const QString& id, Document& document)
{
    if (const Node* node = findAnyNode(document.graph(), id); node && node->isGroup()) {
        const Text hint = getGroupDefinition(document.graph(), id).parameters.empty()
                              ? Text::tr("To show a setting here, select its node in the group and choose "
                                         "Node ▸ Expose Parameter.")
                              : Text();
        return (localize(describeLinkedCopies(document.graph(), id)) + '\n' + localize(hint)).trimmed();
    }
    return (document.states().value(id).formatNotes() + '\n' +
            localize(document.treeVersions().describeChange(id)))
        .trimmed();
}

QString makeMoreSettingsKey(const Node& node)
{
    return "more_settings/" + node.type;
}

} // namespace raygrove::inline ui
