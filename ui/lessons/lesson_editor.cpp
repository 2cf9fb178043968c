#include "ui/lessons/lesson_editor.h"

#include "core/base/error.h"
#include "core/io/scanner.h"

#include "core/lessons/lesson_catalog.h"
#include "core/lessons/lesson_progress.h"
#include "core/qt_support/translation.h"
#include "ui/controls/search.h"
#include "ui/lessons/handout_commands.h"
#include "ui/lessons/lesson_dialog.h"
#include "ui/lessons/step_page.h"
#include "ui/theme/theme.h"

#include <QRegularExpression>

#include <QAction>
#include <QTimer>

namespace raygrove::inline ui {

namespace {

constexpr double footerHeight = 46;
constexpr double glossarySearchTop = 44, glossarySearchHeight = 26;

RichText formatListing(const QString& prefix, const LessonListing& listing)
{
    RichText text{{prefix + listing.title, TextSpan::Kind::Strong}};
    if (!listing.summary.isEmpty())
        text.push_back({'\n' + listing.summary});
    if (const LessonProgress progress = loadLessonProgress(listing.identity); progress.visitedStepCount > 0)
        text.push_back({'\n' + localize(Text::tr("Steps: %1 / %2. Correct answers: %3.")
                                            .arg(progress.visitedStepCount)
                                            .arg(listing.identity.stepIds.size())
                                            .arg(progress.correctAnswerCount))});
    return text;
}

} // namespace

LessonEditor::LessonEditor(Document& targetDocument)
    : Editor(targetDocument), m_session(LessonSession::getInstance(targetDocument))
{
    m_session.reloadLesson();
    m_glossarySearch->setPlaceholderText(localize(Text::tr("Search the glossary")));
    m_glossarySearch->hide();
    QAction* closeAction =
        m_glossarySearch->addAction(QString(), Qt::Key_Escape, this, [this] { setMode(Mode::Step); });
    closeAction->setShortcutContext(Qt::WidgetShortcut);
    connect(m_glossarySearch, &QLineEdit::textChanged, this, &LessonEditor::updateLayout);
    for (const auto signal : {&Document::graphChanged, &Document::resultsChanged})
        connect(&document, signal, this, &LessonEditor::updateLayout);
    connect(&m_session, &LessonSession::lessonChanged, this, &LessonEditor::updateLayout);
    connect(&m_session, &LessonSession::stepActivated, this, [this] { setMode(Mode::Step); });
    connect(&m_session, &LessonSession::questionChanged, this, [this] {
        updateLayout();
        if (m_session.question().attemptCount > 0 || m_session.question().isAnswerShown)
            m_scrollBar->setValue(m_scrollBar->maximum());
    });
    connect(m_scrollBar, &QScrollBar::valueChanged, this, [this] {
        m_glossarySearch->move(
            pageToWidgetTransform().map(QPointF(LessonPage::margin, glossarySearchTop)).toPoint());
        update();
    });
}

void LessonEditor::restoreState(const QJsonObject& state)
{
    m_session.startLesson(state.contains("step") ? std::optional(state["step"].toInt()) : std::nullopt);
}

void LessonEditor::setMode(Mode mode)
{
    m_mode = mode;
    m_expandedTermKey.clear();
    m_scrollBar->setValue(0);
    if (mode != Mode::Glossary && m_glossarySearch->hasFocus())
        window()->setFocus();
    m_glossarySearch->setVisible(mode == Mode::Glossary);
    if (mode == Mode::Glossary) {
        m_glossarySearch->selectAll();
        m_glossarySearch->setFocus();
    }
    updateLayout();
}

bool LessonEditor::isAnswerPending() const
{
    return m_mode == Mode::Step && currentStep() && currentStep()->isQuestion() &&
           !m_session.question().isAnswerShown;
}

bool LessonEditor::hasPreviousPage() const
{
    return currentStep() && (m_session.stepIndex() > 0 || m_mode == Mode::Recap);
}

void LessonEditor::showPreviousPage()
{
    m_mode == Mode::Recap ? setMode(Mode::Step) : m_session.activateStep(m_session.stepIndex() - 1);
}

void LessonEditor::showNextPage()
{
    const Lesson* lesson = m_session.lesson();
    if (!lesson || !currentStep())
        return lesson ? setMode(Mode::Step) : openLesson(listBuiltinLessons().value(0));
    if (isAnswerPending())
        return m_session.showAnswer();
    if (m_session.stepIndex() + 1 < std::ssize(lesson->steps))
        return m_session.activateStep(m_session.stepIndex() + 1);
    if (m_mode == Mode::Step && !lesson->recap.isEmpty())
        return setMode(Mode::Recap);
    const std::vector<LessonListing> lessons = listCourseLessons();
    const auto currentEntry = std::ranges::find(
        lessons, m_session.lessonId(), [](const LessonListing& listing) { return listing.identity.id; });
    lessons.end() - currentEntry < 2 ? setMode(Mode::Contents) : openLesson(currentEntry[1].path);
}

void LessonEditor::editAnswer(const QRectF& pageRect)
{
    openInlineEditor(
        this, pageToWidgetTransform().mapRect(pageRect).toRect(), {}, [this](const QString& text) {
            const QString digits = text.normalized(QString::NormalizationForm_KC)
                                       .trimmed()
                                       .remove(QRegularExpression(R"(,(?=\d{3}\b))"));
            if (const std::optional<double> number = parseNumber(digits.toStdString()))
                m_session.submitNumber(*number);
            else if (!digits.isEmpty())
                document.reportError(Text::tr("The answer \"%1\" is not a number.").arg(toText(text)));
            // Queued, since the field that is closing still has the focus.
            if (!digits.isEmpty())
                QTimer::singleShot(0, this, &LessonEditor::reopenPendingAnswer);
        });
}

void LessonEditor::reopenPendingAnswer()
{
    const auto card = std::ranges::find_if(
        m_page.cards, [](const LessonPage::Card& candidate) { return bool(candidate.onClick); });
    if (!isAnswerPending() || !currentStep()->choices.empty() || card == m_page.cards.end())
        return;
    scrollToRect(pageToWidgetTransform().mapRect(card->rect));
    editAnswer(card->rect);
}

void LessonEditor::expandTerm(const QString& key)
{
    if (m_mode == Mode::Glossary)
        return m_glossarySearch->setText(key);
    m_expandedTermKey = key == m_expandedTermKey ? QString() : key;
    updateLayout();
}

void LessonEditor::openLesson(const QString& path)
{
    Q_EMIT document.openRequested(path);
}

Commands LessonEditor::makeStepperCommands()
{
    if (!currentStep() || !currentStep()->stepper)
        return {};
    const std::vector menu{Text::tr("Lesson")};
    return {{menu, Text::tr("Step Forward"), "]", [this] { m_session.moveStepper(1, false); }},
            {menu, Text::tr("Step Backward"), "[", [this] { m_session.moveStepper(-1, false); }},
            {menu, Text::tr("Step Forward and Repeat"), "Space", [this] { m_session.moveStepper(1, true); }}};
}

Commands LessonEditor::commands()
{
    const std::vector menu{Text::tr("Lesson")};
    Commands result{
        {menu, Text::tr("Next Step"), "Right | PgDown", [this] { showNextPage(); }},
        Command{menu, Text::tr("Previous Step"), "Left | PgUp", [this] { showPreviousPage(); }}.withEnabled(
            hasPreviousPage()),
        Command{menu, Text::tr("Reset This Step"), "R",
                [this] { m_session.activateStep(m_session.stepIndex()); }}
            .withEnabled(currentStep())};
    result.append_range(makeStepperCommands());
    result.push_back(
        Command{menu, Text::tr("Glossary"), "G", [this] { toggleMode(Mode::Glossary); }}.withSeparator());
    result.push_back({menu, Text::tr("All Lessons"), "L", [this] { toggleMode(Mode::Contents); }});
    for (const auto& lessons : {listCourseLessons(), listUserLessons()})
        for (const LessonListing& listing : lessons)
            result.push_back(
                {{menu[0], Text::tr("Open Lesson")}, toText(listing.title), {}, [this, path = listing.path] {
                     openLesson(path);
                 }});
    result.push_back(makeEditCommand());
    result.append_range(makeHandoutCommands(*window(), document));
    return result;
}

Command LessonEditor::makeEditCommand()
{
    return {{Text::tr("Lesson")},
            m_session.lessonJson().isObject() ? Text::tr("Edit Lesson…")
                                              : Text::tr("Write a Lesson on This Graph…"),
            {},
            [this] {
                setMode(Mode::Step);
                LessonDialog::showInstance(*window(), document);
            }};
}

QWidget* LessonEditor::makeHeader()
{
    QToolButton* presentButton = makeIconButton("play", Text::tr("Presentation Mode"),
                                                [this] { Q_EMIT document.presentationRequested(); });
    presentButton->setText(localize(Text::tr("Present")));
    presentButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return presentButton;
}

std::vector<StatusHint> LessonEditor::idleHints() const
{
    std::vector<StatusHint> hints{{{}, "← →", Text::tr("Step")},
                                  {{}, "R", Text::tr("Reset This Step")},
                                  {{}, "G", Text::tr("Glossary")},
                                  {{}, "L", Text::tr("All Lessons")},
                                  {{}, "Shift+F11", Text::tr("Presentation Mode")}};
    if (const std::optional<Socket> stepper = currentStep() ? currentStep()->stepper : std::nullopt)
        if (const Parameter* parameter = findGraphParameter(document.graph(), *stepper))
            hints.insert(hints.begin() + 1, {{}, "[ ] Space", parameter->label});
    return hints;
}

void LessonEditor::addContents()
{
    m_page.addHeading(localize(Text::tr("Lessons")));
    if (!m_session.error().isEmpty())
        m_page.addCard({{localize(m_session.error())}}, makeCardFill(theme().error));
    const Command editCommand = makeEditCommand();
    m_page.addCard({{localize(editCommand.label)}}, theme().field, editCommand.run);
    const auto addListing = [this](const QString& prefix, const LessonListing& listing) {
        m_page.addCard(formatListing(prefix, listing), theme().node,
                       [this, path = listing.path] { openLesson(path); });
    };
    for (const LessonListing& listing : listUserLessons())
        addListing({}, listing);
    m_page.addSpace(8);
    for (int number = 1; const LessonListing& listing : listCourseLessons())
        addListing(QString::number(number++) + ".  ", listing);
}

void LessonEditor::addGlossary()
{
    m_page.addHeading(localize(Text::tr("Glossary")));
    m_page.addSpace(glossarySearchHeight + 6);
    m_glossarySearch->setGeometry(pageToWidgetTransform()
                                      .mapRect(QRectF(LessonPage::margin, glossarySearchTop,
                                                      m_page.cards[0].rect.width(), glossarySearchHeight))
                                      .toRect());
    const Glossary glossary = m_session.lesson() ? m_session.lesson()->glossary : loadBuiltinGlossary();
    TextResolver resolver(document.states(), glossary);
    const Glossary matches = searchGlossary(glossary, m_glossarySearch->text());
    for (const GlossaryEntry& entry : matches)
        addGlossaryEntry(m_page, entry, resolver);
    if (matches.empty())
        m_page.addCaption(Text::tr("No term matches."), false);
}

/// Reduces the text size, within limits, until the step fits without scrolling.
void LessonEditor::layOutStep()
{
    for (const double textScale : {1.0, 0.93, 0.86, 0.79}) {
        m_page = LessonPage(width() / theme().scale, textScale);
        addLessonStep(m_page, m_session, document,
                      {m_expandedTermKey, std::bind_front(&LessonEditor::editAnswer, this)});
        if (theme().px(m_page.height() + footerHeight) <= height())
            return;
    }
}

void LessonEditor::updateLayout()
{
    m_page = LessonPage(width() / theme().scale);
    if (m_mode == Mode::Glossary)
        addGlossary();
    else if (!currentStep())
        addContents();
    else if (m_mode == Mode::Recap)
        addLessonRecap(m_page, m_session, document, m_expandedTermKey);
    else
        layOutStep();
    m_scrollBar->setRange(
        0, std::max(theme().px(m_page.height() + (currentStep() ? footerHeight : 0)) - height(), 0));
    m_scrollBar->setPageStep(height());
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
    update();
}

QTransform LessonEditor::pageToWidgetTransform() const
{
    return QTransform::fromTranslate(0, -m_scrollBar->value()).scale(theme().scale, theme().scale);
}

QRectF LessonEditor::getFooterButtonRect(int buttonIndex) const
{
    const QSizeF editorSize = QSizeF(size()) / theme().scale;
    return {buttonIndex == 0 ? 16 : editorSize.width() - 106, editorSize.height() - footerHeight + 11, 90,
            26};
}

std::unique_ptr<Gesture> LessonEditor::handlePress(Qt::MouseButton button)
{
    const QPointF point = pageToWidgetTransform().inverted().map(pointer().position);
    if (button != Qt::LeftButton)
        return {};
    if (currentStep() && pointer().position.y() > height() - theme().px(footerHeight)) {
        if (getFooterButtonRect(0).contains(pointer().position / theme().scale) && hasPreviousPage())
            showPreviousPage();
        if (getFooterButtonRect(1).contains(pointer().position / theme().scale))
            showNextPage();
        return {};
    }
    for (const Field& field : m_page.fields)
        if (field.rect.contains(point))
            return handleFieldPress(Field(field), pageToWidgetTransform().mapRect(field.rect), *this);
    for (const TextBlock::Link& link : m_page.listLinks())
        if (link.rect.contains(point)) {
            expandTerm(link.termKey);
            return {};
        }
    for (const LessonPage::Card& card : std::vector(m_page.cards))
        if (card.onClick && card.rect.contains(point))
            card.onClick();
    return {};
}

std::vector<PaintedControl> LessonEditor::listControls()
{
    std::vector<PaintedControl> controls;
    for (const LessonPage::Card& card : m_page.cards)
        if (card.onClick)
            controls.push_back({.id = QString("card:%1").arg(controls.size()),
                                .rect = pageToWidgetTransform().mapRect(card.rect),
                                .name = card.text->plainText(),
                                .activate = card.onClick});
    for (const Field& field : m_page.fields)
        controls.push_back(makeFieldControl(field, pageToWidgetTransform().mapRect(field.rect), *this));
    std::ranges::stable_sort(controls, {}, [](const PaintedControl& control) { return control.rect.top(); });
    return controls;
}

void LessonEditor::scrollToRect(const QRectF& rect)
{
    m_scrollBar->setValue(
        m_scrollBar->value() +
        computeScrollDelta(rect, height() - (currentStep() ? theme().px(footerHeight) : 0)));
}

void LessonEditor::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(pageToWidgetTransform());
    m_page.paint(painter, document,
                 underMouse() ? std::optional(pageToWidgetTransform().inverted().map(pointer().position))
                              : std::nullopt);
    if (currentStep())
        paintFooter(painter);
}

void LessonEditor::paintFooter(QPainter& painter) const
{
    const int stepNumber = m_session.stepIndex() + 1;
    painter.setTransform(QTransform::fromScale(theme().scale, theme().scale));
    const QRectF footer(0, height() / theme().scale - footerHeight, width() / theme().scale, footerHeight);
    const int stepCount = m_session.lesson()->steps.size();
    painter.fillRect(footer, theme().panel);
    painter.fillRect(QRectF(footer.topLeft(), QSizeF(footer.width() * stepNumber / stepCount, 2)),
                     theme().accent);
    painter.setFont(makeFigureFont(12));
    const std::array labels{Text::tr("Previous"),
                            isAnswerPending() ? Text::tr("Show answer") : Text::tr("Next")};
    for (int buttonIndex = int(!hasPreviousPage()); buttonIndex < 2; ++buttonIndex)
        paintButton(painter, getFooterButtonRect(buttonIndex), localize(labels[buttonIndex]),
                    underMouse() &&
                        getFooterButtonRect(buttonIndex).contains(pointer().position / theme().scale));
    painter.setPen(theme().secondaryText);
    if (footer.width() > 250)
        painter.drawText(footer.adjusted(0, 2, 0, 0), Qt::AlignCenter,
                         QString("%1/%2").arg(stepNumber).arg(stepCount));
}

void LessonEditor::resizeEvent(QResizeEvent*)
{
    m_scrollBar->setGeometry(width() - theme().px(8), 0, theme().px(8), height());
    updateLayout();
}

void LessonEditor::wheelEvent(QWheelEvent* event)
{
    m_scrollBar->setValue(m_scrollBar->value() - event->angleDelta().y() / 2);
}

} // namespace raygrove::inline ui
