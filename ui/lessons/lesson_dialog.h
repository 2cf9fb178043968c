// A modeless dialog that writes the document's lesson, while the main window previews it.
#pragma once

#include "ui/lessons/lesson_form.h"

#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace raygrove::inline ui {

class LessonDialog : public QDialog {
    Q_OBJECT

public:
    /// Raises the dialog of `window`, or creates it. A document without a lesson gets one, whose first step
    /// is the current view.
    static void showInstance(QWidget& window, Document& document);

private:
    LessonDialog(QWidget& window, Document& document);

    QLayout* makeStepButtons();
    QLayout* makeToolRow();
    QPushButton* makeButton(const Text& label, const Text& help, const std::function<void()>& onClicked);
    void setLanguage(const QString& language);
    /// Returns the step's Viewer if a viewport shows it, and otherwise that of the first viewport.
    QString findVisibleViewer() const;
    void addStep();
    void captureView(bool isRevealed);
    void moveStep(int delta);
    void removeStep();
    void updateStepList();
    void updateErrors();
    /// Returns the first error of the current step, or else what another step lacks.
    std::optional<Text> findError() const;

    Document& m_document;
    LessonSession& m_session;
    QListWidget* m_stepList = new QListWidget;
    LessonForm* m_form = new LessonForm(m_document);
    QLabel* m_errorLabel = new QLabel;
    QToolButton* m_languageButton = nullptr;
};

} // namespace raygrove::inline ui
