// File ▸ Export Animation: the settings, a preview, and the progress of the export.
#pragma once

#include "ui/controls/commands.h"
#include "ui/export/animation_form.h"
#include "ui/export/animation_preview.h"

#include <QDialog>
#include <QProgressBar>

namespace raygrove::inline ui {

/// Window-modal. Closing it cancels a running export.
class AnimationDialog : public QDialog {
public:
    AnimationDialog(Document& document, const QString& viewerId, QWidget* parent);

    void reject() override;

private:
    void updatePreview();
    void updateControls();
    void startExport();
    void finishExport(const TaskOutcome<Text>& outcome);

    Document& m_document;
    QTimer m_previewDelay, m_progressTimer;
    QLabel* m_resultLabel = new QLabel;
    QProgressBar* m_progressBar = new QProgressBar;
    QPushButton* m_exportButton = new QPushButton;
    QPushButton* m_closeButton = new QPushButton;
    AnimationForm* m_form;
    AnimationPreview* m_preview;
    TaskRunner m_runner;
};

/// The command opens the dialog on Viewer `viewerId`, or on the first one if that is empty.
Command makeAnimationCommand(Document& document, const QString& viewerId, QWidget& window);

} // namespace raygrove::inline ui
