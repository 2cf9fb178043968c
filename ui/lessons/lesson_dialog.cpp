#include "ui/lessons/lesson_dialog.h"

#include "core/lessons/step_errors.h"
#include "core/qt_support/translation.h"
#include "ui/theme/theme.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QShortcut>
#include <QSignalBlocker>
#include <QVBoxLayout>

namespace raygrove::inline ui {

namespace {

QMap<QString, QString> getLanguageNames()
{
    return {{"en", "English"}, {"zh_CN", "简体中文"}};
}

} // namespace

void LessonDialog::showInstance(QWidget& window, Document& document)
{
    // A closed dialog exists until the event loop deletes it.
    const QList<LessonDialog*> dialogs = window.findChildren<LessonDialog*>();
    LessonDialog* dialog =
        !dialogs.empty() && dialogs.back()->isVisible() ? dialogs.back() : new LessonDialog(window, document);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

LessonDialog::LessonDialog(QWidget& window, Document& document)
    : QDialog(&window), m_document(document), m_session(LessonSession::getInstance(document))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(localize(Text::tr("Edit Lesson")));
    m_stepList->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_stepList->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_errorLabel->setTextFormat(Qt::PlainText);
    m_errorLabel->setWordWrap(true);
    m_errorLabel->setObjectName("errors");
    m_errorLabel->setStyleSheet("color: " + theme().selected.name());
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_stepList, 0, 0);
    grid->addLayout(makeStepButtons(), 1, 0);
    auto* formColumn = new QVBoxLayout;
    formColumn->addWidget(m_form, 1);
    formColumn->addWidget(m_errorLabel);
    grid->addLayout(formColumn, 0, 1, 2, 1);
    grid->addLayout(makeToolRow(), 2, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);
    resize(theme().px(700), theme().px(480));
    // Below the preview, where it covers the least of the viewport.
    move(window.geometry().bottomLeft() + QPoint(theme().px(8), -height() - theme().px(52)));

    connect(m_stepList, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            m_session.activateStep(row);
    });
    connect(&m_session, &LessonSession::stepActivated, m_form, &LessonForm::loadStep);
    for (const auto signal : {&LessonSession::stepActivated, &LessonSession::lessonChanged}) {
        connect(&m_session, signal, this, &LessonDialog::updateStepList);
        connect(&m_session, signal, this, &LessonDialog::updateErrors);
    }
    connect(&document, &Document::resultsChanged, this, &LessonDialog::updateErrors);
    connect(&document, &Document::replaced, this, &QDialog::close);
    connect(this, &QDialog::finished, this, [this] {
        m_session.setEditedLanguage({});
        if (const std::optional<Text> error = LessonDraft(m_session.lessonJson()).findIncompleteStep())
            m_document.reportError(*error);
    });

    // A lesson in one language is edited in that language.
    const LessonDraft draft(m_session.lessonJson());
    const Translations firstText = parseTranslations(draft.getField(0, "text"));
    setLanguage(firstText.size() == 1 ? firstText.firstKey() : getLessonLanguage());
    if (draft.stepCount() == 0)
        addStep();
}

QPushButton* LessonDialog::makeButton(const Text& label, const Text& help,
                                      const std::function<void()>& onClicked)
{
    auto* button = new QPushButton(localize(label));
    button->setToolTip(localize(help));
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, onClicked);
    return button;
}

QLayout* LessonDialog::makeStepButtons()
{
    auto* grid = new QGridLayout;
    grid->addWidget(makeButton(Text::tr("Add Step from View"),
                               Text::tr("Adds a step that shows the current view and parameters."),
                               [this] { addStep(); }),
                    0, 0, 1, 2);
    grid->addWidget(makeButton(Text::tr("Capture View"),
                               Text::tr("Makes the selected step show the current view and parameters."),
                               [this] { captureView(false); }),
                    1, 0, 1, 2);
    grid->addWidget(makeButton(Text::tr("Capture View for Answer"),
                               Text::tr("The current view appears once the answer is shown."),
                               [this] { captureView(true); }),
                    2, 0, 1, 2);
    grid->addWidget(makeButton(Text::tr("Move Up"), {}, [this] { moveStep(-1); }), 3, 0);
    grid->addWidget(makeButton(Text::tr("Move Down"), {}, [this] { moveStep(1); }), 3, 1);
    grid->addWidget(makeButton(Text::tr("Remove Step"), {}, [this] { removeStep(); }), 4, 0, 1, 2);
    return grid;
}

QLayout* LessonDialog::makeToolRow()
{
    auto* row = new QHBoxLayout;
    const auto addButton = [&](const Text& label, QKeySequence::StandardKey key,
                               const std::function<void()>& run) {
        QPushButton* button =
            makeButton(label, toText(QKeySequence(key).toString(QKeySequence::NativeText)), run);
        connect(new QShortcut(key, this), &QShortcut::activated, this, run);
        row->addWidget(button);
        return button;
    };
    QPushButton* undoButton = addButton(Text::tr("Undo"), QKeySequence::Undo, [this] { m_session.undo(); });
    QPushButton* redoButton = addButton(Text::tr("Redo"), QKeySequence::Redo, [this] { m_session.redo(); });
    connect(&m_session, &LessonSession::lessonChanged, this, [=, this] {
        undoButton->setEnabled(m_session.history().canUndo());
        redoButton->setEnabled(m_session.history().canRedo());
    });
    row->addStretch();
    row->addWidget(new QLabel(localize(Text::tr("Language"))));
    m_languageButton = makeMenuButton({}, [this] {
        Commands commands;
        for (const QString& code : getLanguageNames().keys())
            commands.push_back({.label = toText(getLanguageNames().value(code)),
                                .run = [this, code] { setLanguage(code); },
                                .isChecked = code == m_session.editedLanguage()});
        return commands;
    });
    m_languageButton->setObjectName("language");
    row->addWidget(m_languageButton);
    row->addStretch();
    addButton(Text::tr("Save"), QKeySequence::Save, [this] { Q_EMIT m_session.saveRequested(); });
    addButton(Text::tr("Close"), QKeySequence::Close, [this] { close(); });
    return row;
}

void LessonDialog::setLanguage(const QString& language)
{
    setDropDownText(*m_languageButton, getLanguageNames().value(language, language));
    m_session.setEditedLanguage(language);
    m_form->loadStep();
}

QString LessonDialog::findVisibleViewer() const
{
    const QStringList ids = m_session.listVisibleViewers();
    return m_session.lesson() && ids.contains(m_session.step().viewer) ? m_session.step().viewer
                                                                       : ids.value(0);
}

void LessonDialog::addStep()
{
    m_session.editSteps([this](LessonDraft& draft) {
        const int stepIndex = std::min(m_session.stepIndex() + 1, draft.stepCount());
        draft.insertStep(stepIndex);
        m_session.captureView(draft, stepIndex, findVisibleViewer());
        return stepIndex;
    });
    m_form->focusText();
}

void LessonDialog::captureView(bool isRevealed)
{
    m_session.editSteps([&](LessonDraft& draft) {
        m_session.captureView(draft, m_session.stepIndex(),
                              isRevealed ? std::nullopt : std::optional(findVisibleViewer()));
        return m_session.stepIndex();
    });
}

void LessonDialog::moveStep(int delta)
{
    const int newIndex = m_session.stepIndex() + delta;
    if (newIndex >= 0 && newIndex < m_stepList->count())
        m_session.editSteps([&](LessonDraft& draft) {
            draft.moveStep(m_session.stepIndex(), newIndex, m_document.graph());
            return newIndex;
        });
}

void LessonDialog::removeStep()
{
    if (m_stepList->count() == 1)
        return m_errorLabel->setText(localize(Text::tr("A lesson needs at least one step.")));
    m_session.editSteps([this](LessonDraft& draft) {
        draft.removeStep(m_session.stepIndex(), m_document.graph());
        return std::min(m_session.stepIndex(), draft.stepCount() - 1);
    });
}

void LessonDialog::updateStepList()
{
    const QSignalBlocker blocker(m_stepList);
    const LessonDraft draft(m_session.lessonJson());
    // Items are reused, since this runs while the list handles a click on one.
    while (m_stepList->count() > draft.stepCount())
        delete m_stepList->takeItem(0);
    while (m_stepList->count() < draft.stepCount())
        m_stepList->addItem(QString());
    for (int index = 0; index < draft.stepCount(); ++index) {
        const QJsonValue text = draft.getField(index, "text");
        const bool isTranslated = parseTranslations(text).contains(m_session.editedLanguage());
        QListWidgetItem* item = m_stepList->item(index);
        item->setText(
            QString::number(index + 1) + ".  " +
            getLocalizedText(preferLanguage(text, m_session.editedLanguage())).simplified().left(80));
        const QColor textColor = isTranslated ? theme().text : theme().secondaryText;
        item->setForeground(draft.findMissingField(index) ? theme().selected : textColor);
    }
    m_stepList->setCurrentRow(m_session.stepIndex());
}

std::optional<Text> LessonDialog::findError() const
{
    const Lesson* lesson = m_session.lesson();
    if (!lesson)
        return m_session.error();
    const LessonDraft draft(m_session.lessonJson());
    if (const std::optional<Text> error = draft.findMissingField(m_session.stepIndex()))
        return error;
    if (const std::vector<Text> errors = findStepErrors(*lesson, m_session.stepIndex(), m_document.states());
        !errors.empty() && !m_document.isBusy())
        return errors.front();
    const std::optional<Text> error = draft.findIncompleteStep();
    return error || draft.json().contains("title") ? error : Text::tr("Type a title on the Lesson tab.");
}

void LessonDialog::updateErrors()
{
    m_errorLabel->setText(localize(findError().value_or(Text())));
}

} // namespace raygrove::inline ui
