#include "ui/lessons/lesson_form.h"

#include "core/graph/parameter_name.h"
#include "core/lessons/live_values.h"
#include "core/lessons/rich_text.h"
#include "core/nodes/sockets.h"
#include "core/qt_support/translation.h"
#include "ui/controls/editor.h"
#include "ui/controls/search.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QScrollArea>

namespace raygrove::inline ui {

namespace {

using FieldSyntax = LessonTextEdit::Syntax;

Text makeNodeMenuTitle(const Node& node)
{
    return Text::tr("%1 (%2)").arg(getNodeTitle(node, getRegistry())).arg(toText(node.id));
}

Text formatParameterName(const Graph& graph, const QString& name)
{
    const Socket socket = parseParameterName(name);
    const Parameter* parameter = findGraphParameter(graph, socket);
    return parameter ? Text::tr("%1 (%2)").arg(parameter->label).arg(toText(socket.node)) : toText(name);
}

QString formatParameterNames(const Graph& graph, const QStringList& names)
{
    QStringList labels;
    for (const QString& name : names)
        labels += localize(formatParameterName(graph, name));
    return labels.empty() ? localize(Text::tr("None", "no parameter")) : labels.join(", ");
}

/// Names the nodes that `names` belong to, with their settings if those are few.
QString summarizeSettings(const Graph& graph, const QStringList& names)
{
    constexpr qsizetype maxListedCount = 2;
    QStringList labels;
    for (const Node& node : graph.nodes) {
        QStringList nodeNames = names;
        nodeNames.removeIf([&](const QString& name) { return parseParameterName(name).node != node.id; });
        if (nodeNames.size() > maxListedCount || std::ranges::any_of(nodeNames, [&](const QString& name) {
                return !findGraphParameter(graph, parseParameterName(name));
            }))
            labels += localize(makeNodeMenuTitle(node));
        else if (!nodeNames.empty())
            labels += formatParameterNames(graph, nodeNames);
    }
    return labels.empty() ? localize(Text::tr("No parameter changes in this step.")) : labels.join(", ");
}

/// Returns the nodes whose parameters can matter to a reader.
std::vector<const Node*> listLessonNodes(const Graph& graph)
{
    std::vector<const Node*> nodes;
    for (const Node& node : graph.nodes)
        if (const NodeType* type = getRegistry().find(node.type); type && !type->write)
            nodes.push_back(&node);
    return nodes;
}

QJsonValue serializeField(const LessonTextEdit& edit)
{
    if (edit.syntax() == FieldSyntax::Expression)
        return QJsonArray::fromStringList(edit.toPlainText().split('\n', Qt::SkipEmptyParts));
    return serializeTranslations(edit.getTranslations(), edit.syntax() == FieldSyntax::Formulas ||
                                                             edit.syntax() == FieldSyntax::Code);
}

} // namespace

LessonForm::LessonForm(Document& document)
    : m_document(document), m_session(LessonSession::getInstance(document))
{
    addStepPage();
    addQuestionPage();
    addLessonPage();

    auto* corner = new QWidget;
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins({});
    QToolButton* valueButton = makeMenuButton({}, [this] { return makeLiveValueCommands(); });
    valueButton->setObjectName("values");
    setDropDownText(*valueButton, localize(Text::tr("Insert Live Value")));
    row->addWidget(valueButton);
    auto* termButton = new QToolButton;
    termButton->setText(localize(Text::tr("Insert Term…")));
    termButton->setProperty("boxed", true);
    connect(termButton, &QToolButton::clicked, this, [this, termButton] {
        popUpSearch(this, termButton->mapToGlobal(termButton->rect().bottomLeft()),
                    Text::tr("Search the glossary"), makeTermCommands());
    });
    row->addWidget(termButton);
    setCornerWidget(corner);

    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget*, QWidget* widget) {
        if (auto* field = qobject_cast<LessonTextEdit*>(widget); field && field->window() == window())
            m_focusedField = field;
    });
    connect(&document, &Document::resultsChanged, this, &LessonForm::updateComputedKey);
    connect(&m_session, &LessonSession::lessonChanged, this, &LessonForm::updateComputedKey);
}

QFormLayout& LessonForm::addPage(const Text& title)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    auto* page = new QWidget;
    auto* layout = new QFormLayout(page);
    area->setWidget(page);
    addTab(area, localize(title));
    return *layout;
}

void LessonForm::addStepPage()
{
    using enum LessonTextEdit::Syntax;
    QFormLayout& page = addPage(Text::tr("Step"));
    addTextField(
        page, Text::tr("Text"),
        {new LessonTextEdit(
            "text", Markup, 3,
            localize(Text::tr("Describe what this step shows. Inline math goes between \\( and \\).")))});
    addTextField(page, Text::tr("Formulas"),
                 {new LessonTextEdit("formula", Formulas, 2, R"(C = C_t + \frac{\mark{left}{A_L}}{A} N_L)")},
                 Text::tr("One TeX formula per line."));
    addTextField(page, Text::tr("Pseudocode"), {new LessonTextEdit("code", Code, 2)});
    addTextField(page, Text::tr("Try it"), {new LessonTextEdit("try", Markup, 1)},
                 Text::tr("A task for the reader."));
    addTextField(page, Text::tr("Claims"),
                 {new LessonTextEdit("claims", Expression, 2, "statistics.sah[0] < statistics.sah[1]")},
                 Text::tr("One comparison per line that the text relies on. The reader is warned when an "
                          "edit makes one false."));
    for (const auto& [key, label] :
         {std::pair<QString, Text>{"controls", Text::tr("Controls")}, {"stepper", Text::tr("Stepper")}})
        m_parameterButtons[key] =
            addDropDownRow(page, label, key, std::bind_front(&LessonForm::makeParameterCommands, this, key));
    m_viewerButton =
        addDropDownRow(page, Text::tr("Viewer"), "viewer", [this] { return makeViewerCommands(); });
    m_viewLabel->setObjectName("captured");
    m_viewLabel->setTextFormat(Qt::PlainText);
    m_viewLabel->setWordWrap(true);
    m_viewLabel->setStyleSheet("color: " + theme().secondaryText.name());
    page.addRow(localize(Text::tr("Captured")), m_viewLabel);
}

void LessonForm::addQuestionPage()
{
    QFormLayout& page = addPage(Text::tr("Question"));
    m_questionForm = new QuestionForm(page);
    connect(m_questionForm, &QuestionForm::edited, this, [this](const QString& mergeKey) {
        m_session.editFields(
            [this](LessonDraft& draft) {
                draft.setQuestion(m_session.stepIndex(), m_questionForm->getQuestion());
            },
            mergeKey);
    });
    addTextField(page, Text::tr("Hint"), {new LessonTextEdit("hint", FieldSyntax::Markup, 1)},
                 Text::tr("Shown after the first wrong attempt."));
    addTextField(page, Text::tr("Explanation"), {new LessonTextEdit("explanation", FieldSyntax::Markup, 2)},
                 Text::tr("Shown with the answer."));
}

void LessonForm::addLessonPage()
{
    using enum LessonTextEdit::Syntax;
    QFormLayout& page = addPage(Text::tr("Lesson"));
    addTextField(page, Text::tr("Title"), {new LessonTextEdit("title", Plain, 1), true});
    addTextField(page, Text::tr("Summary"), {new LessonTextEdit("summary", Plain, 1), true},
                 Text::tr("Shown in the list of lessons."));
    addTextField(page, Text::tr("Objective", "of a lesson"),
                 {new LessonTextEdit("objective", Markup, 3), true}, Text::tr("Shown above the first step."));
    addTextField(page, Text::tr("Recap"), {new LessonTextEdit("recap", Markup, 3), true},
                 Text::tr("Shown after the last step."));
}

void LessonForm::addTextField(QFormLayout& page, const Text& label, const TextField& field, const Text& help)
{
    m_fields.push_back(field);
    page.addRow(localize(label), field.edit);
    if (!help.isEmpty())
        field.edit->setToolTip(makePlainToolTip(localize(help)));
    connect(field.edit, &LessonTextEdit::edited, this, [this, field](const QString& mergeKey) {
        m_session.editFields(
            [&](LessonDraft& draft) {
                draft.setField(getScope(field), field.edit->objectName(), serializeField(*field.edit));
            },
            mergeKey);
    });
}

int LessonForm::getScope(const TextField& field) const
{
    return field.isLessonField ? LessonDraft::lessonScope : m_session.stepIndex();
}

void LessonForm::loadStep()
{
    const LessonDraft draft(m_session.lessonJson());
    for (const TextField& field : m_fields) {
        const QJsonValue json = draft.getField(getScope(field), field.edit->objectName());
        if (field.edit->syntax() == FieldSyntax::Expression)
            field.edit->loadText(json.toVariant().toStringList().join('\n'));
        else
            field.edit->loadTranslations(parseTranslations(json), m_session.editedLanguage());
    }
    m_questionForm->loadQuestion(draft.getQuestion(m_session.stepIndex()), m_session.editedLanguage());
    updateComputedKey();
    updateParameterRows();
}

void LessonForm::focusText()
{
    setCurrentIndex(0);
    m_fields.front().edit->setFocus();
}

void LessonForm::updateComputedKey()
{
    if (m_session.lesson())
        m_questionForm->showComputedKey(
            computeCorrectChoices(m_session.step(), m_document.states()).value_or(ChoiceSet()));
}

LessonTextEdit& LessonForm::findTargetField() const
{
    if (m_focusedField && m_focusedField->isVisible())
        return *m_focusedField;
    const QList<LessonTextEdit*> fields = currentWidget()->findChildren<LessonTextEdit*>();
    const auto field = std::ranges::find_if(
        fields, [](const LessonTextEdit* edit) { return edit->isVisible() && edit->acceptsValues(); });
    return field == fields.end() ? *m_fields.front().edit : **field;
}

Commands LessonForm::makeLiveValueCommands() const
{
    LessonTextEdit* field = &findTargetField();
    const Glossary glossary;
    TextResolver resolver(m_document.states(), glossary);
    // Measurements come before the nodes that have only parameters.
    std::vector<const Node*> nodes = listLessonNodes(m_document.graph());
    std::ranges::stable_partition(nodes, [this](const Node* node) {
        return std::ranges::contains(m_document.states().value(node->id).outputs, &sockets::table,
                                     &Value::type);
    });
    Commands commands;
    for (const Node* node : nodes)
        for (const ValueReference& value : listValueReferences(m_document.states(), node->id))
            commands.push_back(
                {.menuPath = {makeNodeMenuTitle(*node)},
                 .label =
                     Text::tr("%1: %2").arg(value.label).arg(toText(resolver.resolveValue(value.expression))),
                 .run = [field, expression = value.expression] { field->insertValue(expression); },
                 .isEnabled = field->acceptsValues()});
    return commands;
}

Commands LessonForm::makeTermCommands() const
{
    LessonTextEdit* field = &findTargetField();
    Commands commands;
    for (const GlossaryEntry& entry :
         m_session.lesson() ? m_session.lesson()->glossary : loadBuiltinGlossary())
        commands.push_back({.menuPath = {toText(entry.otherTerms)},
                            .label = toText(entry.term),
                            .run =
                                [field, key = entry.key] {
                                    const QString label = field->textCursor().selectedText();
                                    field->insertPlainText("[[" + key + (label.isEmpty() ? "" : '|' + label) +
                                                           "]]");
                                    field->setFocus();
                                },
                            .help = toText(entry.definition)});
    return commands;
}

Commands LessonForm::makeViewerCommands() const
{
    const auto showViewer = [this](const QString& id) {
        m_session.editSteps([&](LessonDraft& draft) {
            m_session.captureView(draft, m_session.stepIndex(), id);
            return m_session.stepIndex();
        });
    };
    Commands commands;
    for (const Node& node : m_document.graph().nodes)
        if (node.type == "viewer")
            commands.push_back(
                {.label = makeNodeMenuTitle(node), .run = std::bind_front(showViewer, node.id)});
    return commands;
}

QStringList LessonForm::getParameterNames(const QString& key) const
{
    const QJsonValue json = LessonDraft(m_session.lessonJson()).getField(m_session.stepIndex(), key);
    return json.isObject() ? json.toObject().keys() : json.toVariant().toStringList();
}

Commands LessonForm::makeParameterCommands(const QString& key)
{
    const bool isStepper = key == "stepper";
    const QStringList names = getParameterNames(key);
    const auto toggleParameter = [=, this](const QString& name) {
        QStringList newNames = names;
        if (newNames.removeAll(name) == 0)
            newNames = isStepper ? QStringList{name} : newNames << name;
        m_session.editFields([&](LessonDraft& draft) {
            draft.setField(m_session.stepIndex(), key,
                           isStepper ? QJsonValue(newNames.value(0)) : QJsonArray::fromStringList(newNames));
        });
        updateParameterRows();
    };
    Commands commands;
    for (const QString& name : names)
        commands.push_back({.label = formatParameterName(m_document.graph(), name),
                            .run = std::bind_front(toggleParameter, name),
                            .isChecked = true});
    for (const Node* node : listLessonNodes(m_document.graph()))
        for (const Parameter& parameter : getRegistry().find(node->type)->parameters)
            if (const QString name = node->id + '.' + parameter.key;
                !names.contains(name) &&
                (isStepper ? parameter.kind == Parameter::Kind::Integer : !parameter.isFile()))
                commands.push_back({{makeNodeMenuTitle(*node)},
                                    parameter.label,
                                    {},
                                    std::bind_front(toggleParameter, name)});
    return commands;
}

void LessonForm::updateParameterRows()
{
    const Graph& graph = m_document.graph();
    for (const auto& [key, button] : m_parameterButtons)
        setDropDownText(*button, formatParameterNames(graph, getParameterNames(key)));
    const Node* viewer = m_session.lesson() ? graph.find(m_session.step().viewer) : nullptr;
    setDropDownText(*m_viewerButton,
                    localize(viewer ? makeNodeMenuTitle(*viewer) : Text::tr("None", "no parameter")));
    QStringList lines{summarizeSettings(graph, getParameterNames("set"))};
    if (const QStringList names = getParameterNames("reveal"); !names.empty())
        lines += localize(Text::tr("With the answer: %1").arg(toText(summarizeSettings(graph, names))));
    m_viewLabel->setText(lines.join('\n'));
}

} // namespace raygrove::inline ui
