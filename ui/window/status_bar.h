// The status bar: hints, the latest message, a progress bar with a cancel button, and statistics.
#pragma once

#include "ui/controls/editor.h"
#include "ui/document/export_queue.h"

#include <QLabel>
#include <QProgressBar>

#include <QFrame>

namespace raygrove::inline ui {

class StatusBar : public QFrame {
public:
    /// The statistics are those of the Viewer that `getViewerId` returns.
    StatusBar(Document& document, ExportQueue& exportQueue, RenderScheduler& scheduler,
              std::function<QString()> getViewerId);

    void showHints(const std::vector<StatusHint>& hints);
    void refresh();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Hides the hints that do not fit whole.
    void layOutHints();
    /// An empty `message` clears the current one.
    void showMessage(const QString& message, bool isError);
    const Tree* findDisplayedTree() const;

    Document& m_document;
    ExportQueue& m_exportQueue;
    std::function<QString()> m_getViewerId;
    QWidget* m_hints = new QWidget;
    QString m_currentHintText;
    QLabel* m_messageLabel = new QLabel;
    QProgressBar* m_progressBar = new QProgressBar;
    QToolButton* m_cancelButton;
    QLabel* m_statsLabel = new QLabel;
    QTimer m_messageTimer;
    double m_renderFraction = 1;
    double m_raysPerSecond = 0;
};

} // namespace raygrove::inline ui
