#include "ui/export/animation_preview.h"

#include "core/figure/offscreen.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"
#include "ui/controls/editor.h"

#include <QHBoxLayout>
#include <QVBoxLayout>

namespace raygrove::inline ui {
namespace {

QImage renderPreviewFrame(Figure& figure, const PreparedSequence& prepared, int index, QSize maxSize,
                          Progress& progress)
{
    constexpr int maxSampleCount = 4;
    View view = prepared.sequence.makeFrame(index, progress);
    for (Panel& panel : view.panels)
        if (auto* scene = std::get_if<ScenePanel>(&panel))
            if (auto* settings = std::get_if<RenderSettings>(&scene->request.settings))
                settings->sampleCount = std::min(settings->sampleCount, maxSampleCount);
    ImageFormat format = resolveImageFormat(view, prepared.format);
    const QSize size = format.size.scaled(maxSize, Qt::KeepAspectRatio).expandedTo({1, 1});
    format.style.scale *= double(size.width()) / format.size.width();
    return paintToImage(size, format.style.background,
                        renderFigure(figure, view, size, format.style, progress));
}

} // namespace

AnimationPreview::AnimationPreview(std::function<void()> onPrepared) : m_onPrepared(std::move(onPrepared))
{
    configurePlaceholder(*m_imageLabel);
    m_imageLabel->setObjectName("preview");
    m_imageLabel->setFixedSize(theme().px(640), theme().px(400));
    m_slider->setAccessibleName(localize(Text::tr("Frame", "of a motion")));
    m_playButton->setText(localize(Text::tr("Play")));
    m_playButton->setCheckable(true);
    m_playButton->setAutoDefault(false);
    m_positionLabel->setObjectName("position");
    m_positionLabel->setMinimumWidth(theme().px(150));
    m_positionLabel->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* controls = new QHBoxLayout;
    controls->addWidget(m_playButton);
    controls->addWidget(m_slider, 1);
    controls->addWidget(m_positionLabel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_imageLabel);
    layout->addLayout(controls);

    connect(m_slider, &QSlider::valueChanged, this, &AnimationPreview::showFrame);
    connect(m_slider, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
    connect(&m_playbackTimer, &QTimer::timeout, this, &AnimationPreview::advanceFrame);
    connect(m_playButton, &QPushButton::toggled, this, [this](bool isPlaying) {
        m_playButton->setText(localize(isPlaying ? Text::tr("Pause") : Text::tr("Play")));
        if (isPlaying)
            m_playbackTimer.start();
        else
            m_playbackTimer.stop();
    });
}

void AnimationPreview::showSequence(EvaluatedNode exportNode)
{
    showMessage(Text::tr("Computing…"));
    m_runner.enqueueTask(
        [node = std::move(exportNode)](Progress& progress) { return prepareSequence(node, progress); },
        [this](TaskOutcome<PreparedSequence> outcome) {
            if (outcome)
                startPreview(std::move(*outcome));
            else
                showMessage(outcome.error());
        });
}

void AnimationPreview::showMessage(const Text& message)
{
    m_runner.discardTasks();
    m_prepared.reset();
    m_frames.clear();
    m_imageLabel->setText(localize(message));
    m_positionLabel->clear();
    m_onPrepared();
}

void AnimationPreview::startPreview(PreparedSequence prepared)
{
    m_slider->setRange(0, prepared.sequence.frameCount - 1);
    m_playbackTimer.setInterval(qRound(1000 / prepared.sequence.frameRate));
    m_prepared = std::make_shared<const PreparedSequence>(std::move(prepared));
    m_onPrepared();
    showFrame();
}

void AnimationPreview::showFrame()
{
    if (!m_prepared)
        return;
    const int index = m_slider->value();
    const Sequence& sequence = m_prepared->sequence;
    m_positionLabel->setText(
        localize(Text::tr("%1 / %2 (%3 s)")
                     .arg(index + 1)
                     .arg(sequence.frameCount)
                     .arg(toText(formatNumber(sequence.frameCount / sequence.frameRate)))));
    m_runner.discardTasks();
    if (const QPixmap* frame = m_frames.object(index))
        return m_imageLabel->setPixmap(*frame);
    m_runner.enqueueTask(
        [index, figure = m_figure, prepared = m_prepared, size = m_imageLabel->size() * devicePixelRatioF()](
            Progress& progress) { return renderPreviewFrame(*figure, *prepared, index, size, progress); },
        [this, index](const TaskOutcome<QImage>& image) {
            if (!image)
                return showMessage(image.error());
            auto frame = std::make_unique<QPixmap>(QPixmap::fromImage(*image));
            frame->setDevicePixelRatio(devicePixelRatioF());
            m_imageLabel->setPixmap(*frame);
            m_frames.insert(index, frame.release());
        });
}

void AnimationPreview::advanceFrame()
{
    // Playback waits for a slow frame, so that none is skipped.
    if (m_prepared && !m_runner.isBusy())
        m_slider->setValue((m_slider->value() + 1) % m_prepared->sequence.frameCount);
}

} // namespace raygrove::inline ui
