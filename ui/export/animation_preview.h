// Plays a sequence at a reduced size and sample count, rendering its frames on a worker thread.
#pragma once

#include "core/figure/figure.h"
#include "core/nodes/output/export_figure.h"
#include "core/qt_support/task_runner.h"

#include <QCache>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QTimer>

namespace raygrove::inline ui {

class AnimationPreview : public QWidget {
public:
    /// `onPrepared` is called when isReady() changes.
    explicit AnimationPreview(std::function<void()> onPrepared);

    /// Previews the sequence of `exportNode`, or shows why it has none.
    void showSequence(EvaluatedNode exportNode);
    void showMessage(const Text& message);
    void setPlaying(bool isPlaying) { m_playButton->setChecked(isPlaying); }
    bool isReady() const { return m_prepared != nullptr; }

private:
    void startPreview(PreparedSequence prepared);
    /// Shows the frame at the slider's position, after rendering it if it is not cached.
    void showFrame();
    void advanceFrame();

    std::function<void()> m_onPrepared;
    QLabel* m_imageLabel = new QLabel;
    QLabel* m_positionLabel = new QLabel;
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QPushButton* m_playButton = new QPushButton;
    QTimer m_playbackTimer;
    std::shared_ptr<const PreparedSequence> m_prepared;
    QCache<int, QPixmap> m_frames{256};
    std::shared_ptr<Figure> m_figure = std::make_shared<Figure>(); ///< Used only by the tasks of `m_runner`.
    TaskRunner m_runner;
};

} // namespace raygrove::inline ui
