// Displays the current lesson step next to the viewport, the glossary, or the list of lessons.
#pragma once

#include "ui/controls/editor.h"
#include "ui/lessons/lesson_page.h"
#include "ui/lessons/lesson_session.h"

#include <QLineEdit>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QScrollBar>
#include <QTransform>

namespace raygrove::inline ui {

class LessonEditor : public Editor {
public:
    explicit LessonEditor(Document& targetDocument);

    Commands commands() override;
    /// The commands of the current step's stepper, whose keys take precedence over a viewport's timeline.
    Commands makeStepperCommands();
    QWidget* makeHeader() override;
    std::vector<PaintedControl> listControls() override;
    QJsonObject state() const override
    {
        return m_session.lesson() ? QJsonObject{{"step", m_session.stepIndex()}} : QJsonObject();
    }
    void restoreState(const QJsonObject& state) override;

    const LessonPage& page() const { return m_page; }

    /// Maps page coordinates to widget coordinates.
    QTransform pageToWidgetTransform() const;

protected:
    void scrollToRect(const QRectF& rect) override;
    std::vector<StatusHint> idleHints() const override;
    std::unique_ptr<Gesture> handlePress(Qt::MouseButton button) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Mode { Step, Recap, Contents, Glossary };

    /// Null unless a step or the recap is displayed.
    const LessonStep* currentStep() const
    {
        return m_session.lesson() && (m_mode == Mode::Step || m_mode == Mode::Recap) ? &m_session.step()
                                                                                     : nullptr;
    }
    Command makeEditCommand();
    bool isAnswerPending() const;
    bool hasPreviousPage() const;
    void setMode(Mode mode);
    void toggleMode(Mode mode) { setMode(m_mode == mode ? Mode::Step : mode); }
    void showNextPage();
    void showPreviousPage();
    void editAnswer(const QRectF& pageRect);
    /// Lets the reader type the next attempt at a numeric question without clicking its field again.
    void reopenPendingAnswer();
    void expandTerm(const QString& key);
    void openLesson(const QString& path);
    void layOutStep();
    void updateLayout();
    void addContents();
    void addGlossary();
    void paintFooter(QPainter& painter) const;
    QRectF getFooterButtonRect(int buttonIndex) const;

    LessonSession& m_session;
    Mode m_mode = Mode::Step;
    QString m_expandedTermKey;
    LessonPage m_page;
    QScrollBar* m_scrollBar = new QScrollBar(Qt::Vertical, this);
    QLineEdit* m_glossarySearch = new QLineEdit(this);
};

} // namespace raygrove::inline ui
