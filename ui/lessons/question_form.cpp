#include "ui/lessons/question_form.h"

#include "core/qt_support/translation.h"

#include <QGridLayout>

namespace raygrove::inline ui {

namespace {

using QuestionKind = DraftQuestion::Kind;

Text getQuestionKindLabel(QuestionKind kind)
{
    if (kind == QuestionKind::Number)
        return Text::tr("A number");
    return kind == QuestionKind::MarkedChoices ? Text::tr("Choices that I mark")
                                               : Text::tr("Choices that the scene decides");
}

} // namespace

QToolButton* addDropDownRow(QFormLayout& layout, const Text& label, const QString& name,
                            std::function<Commands()> getCommands)
{
    QToolButton* button = makeMenuButton({}, std::move(getCommands));
    button->setObjectName(name);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setDropDownText(*button, {});
    layout.addRow(localize(label), button);
    return button;
}

bool QuestionForm::ChoiceRow::isBlank() const
{
    return serializeTranslations(text->getTranslations()).isNull() && condition->toPlainText().isEmpty();
}

QuestionForm::QuestionForm(QFormLayout& layout)
    : QObject(&layout), m_layout(layout),
      m_kindButton(addDropDownRow(layout, Text::tr("Answer type"), "kind", [this] {
          Commands commands;
          for (const QuestionKind kind :
               {QuestionKind::MarkedChoices, QuestionKind::ComputedChoices, QuestionKind::Number})
              commands.push_back({.label = getQuestionKindLabel(kind),
                                  .run = [this, kind] { setKind(kind); },
                                  .isChecked = kind == m_kind});
          return commands;
      }))
{
    layout.addRow(localize(Text::tr("Answer")), m_expression);
    connect(m_expression, &LessonTextEdit::edited, this, &QuestionForm::edited);
}

void QuestionForm::setKind(QuestionKind kind)
{
    if (std::exchange(m_kind, kind) == kind)
        return;
    updateRows();
    Q_EMIT edited({});
}

void QuestionForm::addChoiceRow()
{
    using enum LessonTextEdit::Syntax;
    const QString number = QString::number(m_rows.size() + 1);
    const ChoiceRow row{new LessonTextEdit("choice" + number, Markup, 1),
                        new LessonTextEdit("condition" + number, Expression, 1,
                                           localize(Text::tr("Correct if: bvh.leaf < 4"))),
                        new QCheckBox(localize(Text::tr("Correct"))), new QWidget};
    row.isCorrect->setObjectName("correct" + number);
    row.text->loadTranslations({}, m_language);
    row.container->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* fields = new QGridLayout(row.container);
    fields->setContentsMargins({});
    fields->setVerticalSpacing(2);
    fields->addWidget(row.text, 0, 0);
    fields->addWidget(row.isCorrect, 0, 1);
    fields->addWidget(row.condition, 1, 0);
    int expressionRow = 0;
    m_layout.getWidgetPosition(m_expression, &expressionRow, nullptr);
    m_layout.insertRow(expressionRow, localize(Text::tr("Choice %1").arg(m_rows.size() + 1)), row.container);
    QWidget* previous = m_rows.empty() ? static_cast<QWidget*>(m_kindButton) : m_rows.back().isCorrect;
    for (QWidget* widget : std::initializer_list<QWidget*>{row.text, row.condition, row.isCorrect})
        QWidget::setTabOrder(std::exchange(previous, widget), widget);
    for (const LessonTextEdit* edit : {row.text, row.condition})
        connect(edit, &LessonTextEdit::edited, this, [this](const QString& mergeKey) {
            updateRows();
            Q_EMIT edited(mergeKey);
        });
    connect(row.isCorrect, &QCheckBox::clicked, this, [this] { Q_EMIT edited({}); });
    m_rows.push_back(row);
}

void QuestionForm::updateRows()
{
    size_t visibleCount = 4;
    for (size_t index = 0; index < m_rows.size(); ++index)
        if (!m_rows[index].isBlank())
            visibleCount = std::max(visibleCount, index + 2);
    while (m_rows.size() < visibleCount)
        addChoiceRow();
    for (size_t index = 0; index < m_rows.size(); ++index) {
        m_layout.setRowVisible(m_rows[index].container,
                               m_kind != QuestionKind::Number && index < visibleCount);
        m_rows[index].condition->setVisible(m_kind == QuestionKind::ComputedChoices);
        m_rows[index].isCorrect->setEnabled(m_kind == QuestionKind::MarkedChoices);
    }
    m_layout.setRowVisible(m_expression, m_kind == QuestionKind::Number);
    setDropDownText(*m_kindButton, localize(getQuestionKindLabel(m_kind)));
}

void QuestionForm::loadQuestion(const DraftQuestion& question, const QString& language)
{
    m_kind = question.kind;
    m_language = language;
    m_expression->loadText(question.expression);
    while (m_rows.size() < question.choices.size())
        addChoiceRow();
    for (size_t index = 0; index < m_rows.size(); ++index) {
        const DraftQuestion::Choice choice =
            index < question.choices.size() ? question.choices[index] : DraftQuestion::Choice();
        m_rows[index].text->loadTranslations(choice.text, language);
        m_rows[index].condition->loadText(choice.condition);
        m_rows[index].isCorrect->setChecked(choice.isCorrect);
    }
    updateRows();
}

DraftQuestion QuestionForm::getQuestion() const
{
    DraftQuestion question{.kind = m_kind, .expression = m_expression->toPlainText()};
    for (const ChoiceRow& row : m_rows)
        question.choices.push_back(
            {row.text->getTranslations(), row.isCorrect->isChecked(), row.condition->toPlainText()});
    return question;
}

void QuestionForm::showComputedKey(const std::set<int>& correctChoices)
{
    if (m_kind != QuestionKind::ComputedChoices)
        return;
    for (int index = 0; const ChoiceRow& row : m_rows) {
        row.isCorrect->setChecked(!row.isBlank() && correctChoices.contains(index));
        index += int(!row.isBlank());
    }
}

} // namespace raygrove::inline ui
