#include "ui/export/animation_form.h"

#include "core/graph/edits.h"
#include "core/nodes/sequences/sequence_nodes.h"
#include "core/qt_support/translation.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"
#include "ui/theme/theme.h"

#include <QLineEdit>

namespace raygrove::inline ui {
namespace {

bool hasUpstreamNode(const Document& document, const QString& viewerId, const QString& type)
{
    return !findActiveUpstreamNodes(document.graph(), viewerId, {type}).empty();
}

QString chooseSequenceKind(const Document& document, const QString& viewerId)
{
    if (hasUpstreamNode(document, viewerId, "update"))
        return "motion";
    if (hasUpstreamNode(document, viewerId, "playback"))
        return "splits";
    if (document.inspection() && document.inspection()->ray)
        return "steps";
    return hasUpstreamNode(document, viewerId, "flat_view") ? "levels" : "turntable";
}

const Parameter& getNodeParameter(const QString& type, const QString& key)
{
    return *getRegistry().find(type)->findParameter(key);
}

} // namespace

AnimationForm::AnimationForm(const Document& document, const QString& viewerId,
                             std::function<void()> onChanged)
    : m_document(document), m_onChanged(std::move(onChanged))
{
    m_layout->setContentsMargins({});
    m_viewerBox->setObjectName("viewer");
    for (const Node& node : document.graph().nodes)
        if (node.type == "viewer")
            m_viewerBox->addItem(localize(getViewerTitle(document.graph(), node.id)), node.id);
    m_viewerBox->setCurrentIndex(std::max(m_viewerBox->findData(viewerId), 0));
    m_layout->addRow(localize(Text::tr("Viewer")), m_viewerBox);

    const QJsonObject initialValues{{"sequence", chooseSequenceKind(document, this->viewerId())},
                                    {"width", 1280},
                                    {"height", 720},
                                    {"dpi", 150}};
    const auto addExportRows = [&](const QStringList& keys) {
        for (const QString& key : keys)
            addRow(getNodeParameter("export", key),
                   getRegistry().find("export")->applyDefaults(initialValues).value(key));
    };
    addExportRows({"sequence", "frames", "vary"});
    addRow(getNodeParameter("animate", "kind"), "wave");
    addExportRows({"max_frames", "fps", "width", "height", "dpi", "style"});
    updateVisibleRows();
    for (const QComboBox* box : findChildren<QComboBox*>()) {
        connect(box, &QComboBox::currentIndexChanged, this, [this] {
            updateVisibleRows();
            m_onChanged();
        });
    }
}

void AnimationForm::addRow(const Parameter& parameter, const QJsonValue& value)
{
    QWidget* field = nullptr;
    if (parameter.kind == Parameter::Kind::Choice) {
        auto* box = new QComboBox;
        for (const Choice& choice : parameter.choices)
            if (choice.key != "off" && choice.key != "transparent")
                box->addItem(localize(choice.label), choice.key);
        box->setCurrentIndex(box->findData(value.toString()));
        field = box;
    } else {
        auto* input = new QLineEdit(value.toVariant().toString());
        input->setPlaceholderText(parameter.defaultValue.isNull() ? localize(Text::tr("Automatic"))
                                                                  : QString());
        connect(input, &QLineEdit::textChanged, this, [this] { m_onChanged(); });
        field = input;
    }
    field->setObjectName(parameter.key);
    field->setToolTip(makePlainToolTip(localize(parameter.help)));
    m_layout->addRow(localize(parameter.label), field);
    m_rows.push_back({&parameter, field});
}

QJsonObject AnimationForm::readParameters(bool validates) const
{
    QJsonObject parameters;
    for (const auto& [parameter, field] : m_rows) {
        const auto* input = qobject_cast<const QLineEdit*>(field);
        if (!input)
            parameters[parameter->key] = qobject_cast<const QComboBox*>(field)->currentData().toString();
        else if (validates && m_layout->isRowVisible(field) &&
                 !(input->text().isEmpty() && parameter->defaultValue.isNull()))
            parameters[parameter->key] = parameter->parseValue(input->text());
    }
    return parameters;
}

void AnimationForm::updateVisibleRows()
{
    const QJsonObject parameters = readParameters(false);
    const bool isPage = hasUpstreamNode(m_document, viewerId(), "layout");
    const QHash<QString, bool> conditions{
        {"kind", parameters["sequence"] == "motion" && !hasUpstreamNode(m_document, viewerId(), "update")},
        {"width", !isPage},
        {"height", !isPage},
        {"style", !isPage},
        {"dpi", isPage}};
    for (const auto& [parameter, field] : m_rows)
        m_layout->setRowVisible(field, conditions.value(parameter->key, parameter->isEnabled(parameters)));
}

EvaluatedNode AnimationForm::makeExportNode() const
{
    if (const std::optional<Text> reason = m_document.states().value(viewerId()).staleReason)
        throw Error(Text::tr("Out of date: %1").arg(*reason));
    QJsonObject parameters = readParameters(true);
    const QJsonValue motionKind = parameters.take("kind");
    parameters["single_file"] = true;
    EvaluatedNode node{m_document.graph(), m_document.states()};
    if (const Node* existingNode = node.graph.find(findFirstNodeByType(node.graph, "export")))
        parameters["embed_graph"] = existingNode->parameters["embed_graph"] != false;
    node.id = addNode(node.graph, *getRegistry().find("export"), parameters);
    node.graph.links.push_back({{viewerId(), "view"}, {node.id, "views"}});

    // As in a viewport, a page shows no selection, unless that is what the sequence animates.
    const auto& inspection = m_document.inspection();
    if (inspection && (inspection->ray || !inspection->nodePath.empty()) &&
        (parameters["sequence"] == "steps" || !hasUpstreamNode(m_document, viewerId(), "layout")))
        node.graph.links.push_back(
            {{findFirstNodeByType(node.graph, "selection"), "selection"}, {node.id, "selection"}});
    if (parameters["sequence"] == "motion")
        for (const QString& id : addMotionNodes(node.graph, node.id, {{"kind", motionKind}}))
            node.states.remove(id);
    return node;
}

} // namespace raygrove::inline ui
