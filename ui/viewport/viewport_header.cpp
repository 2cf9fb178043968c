#include "ui/document/graph_actions.h"
#include "ui/viewport/viewpoint_commands.h"
#include "ui/viewport/viewport_controls.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSlider>
#include <array>
#include <utility>

namespace raygrove::inline ui {
namespace {

/// What a narrow header gives up, cumulatively. The View menu has all of it.
enum class Compaction { None, NoUprightButton, ModeMenu, NoPlayButton, NoLevelLabel };

std::array<std::pair<const char*, Text>, 4> listHeaderModes()
{
    return {{{"wireframe", Text::tr("Wireframe")},
             {"solid", Text::tr("Solid")},
             {"rendered", Text::tr("Rendered")},
             {"heatmap", Text::tr("Heatmap")}}};
}

class ViewportHeader : public QWidget {
public:
    explicit ViewportHeader(Viewport& viewport) : m_viewport(viewport)
    {
        Document& document = viewport.document;
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(theme().px(1));
        layout->setSizeConstraint(QLayout::SetNoConstraint);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

        m_counterButton = makeMenuButton({}, [this] { return makeCounterCommands(m_viewport); }, 2);
        m_uprightButton = makeIconButton("upright", Text::tr("Turn Upright"), [&] { turnUpright(viewport); });
        m_boxesButton = makeIconButton("boxes", Text::tr("Bounding Boxes"),
                                       [&] { toggleBoxes(document, viewport.viewerId()); });
        m_playLevelsButton =
            makeIconButton("play", Text::tr("Play Levels"), [&] { viewport.togglePlayback(); });
        m_boxesButton->setCheckable(true);
        m_playLevelsButton->setCheckable(true);
        m_playTimelineButton =
            makeIconButton("play", Text::tr("Play"), [&] { viewport.timeline.togglePlayback(); });
        m_playTimelineButton->setCheckable(true);
        for (const auto& [slider, label] :
             {std::pair(m_levelSlider, m_levelLabel), {m_timelineSlider, m_timelineLabel}}) {
            slider->setFocusPolicy(Qt::TabFocus);
            slider->setPageStep(1);
            slider->setMinimumWidth(theme().px(60));
            slider->setMaximumWidth(theme().px(170));
            label->setMinimumWidth(theme().px(72));
            label->setIndent(theme().px(5));
        }
        m_levelSlider->setAccessibleName(localize(Text::tr("Level")));
        m_timelineSlider->setAccessibleName(localize(Text::tr("Timeline")));
        connect(m_timelineSlider, &QSlider::valueChanged, this,
                [&](int index) { viewport.timeline.seek(index); });
        connect(m_levelSlider, &QSlider::valueChanged, &viewport, &Viewport::setLevel);
        for (QWidget* widget : std::initializer_list<QWidget*>{
                 m_counterButton, m_boxesButton, m_levelLabel, m_levelSlider, m_playLevelsButton,
                 m_timelineLabel, m_timelineSlider, m_playTimelineButton})
            layout->addWidget(widget, widget == m_levelSlider || widget == m_timelineSlider ? 100 : 0);
        layout->addStretch(1);
        layout->addWidget(m_uprightButton);

        for (const auto& [key, label] : listHeaderModes()) {
            QToolButton* button = m_modeButtons.emplace_back(makeIconButton(
                key, label, [&, mode = key] { setViewMode(document, viewport.viewerId(), mode); }));
            button->setCheckable(true);
            button->setProperty("boxed", true);
            layout->addWidget(button);
        }
        m_modeMenuButton =
            makeIconMenuButton("rendered", Text::tr("Shading"), [this] { return makeModeCommands(); });
        m_modeMenuButton->setObjectName("modeMenu");
        layout->addWidget(m_modeMenuButton);
        connect(&viewport, &Viewport::viewChanged, this, &ViewportHeader::refresh);
        refresh();
    }

    QSize minimumSizeHint() const override
    {
        return {computeMinWidth(Compaction::NoLevelLabel), QWidget::minimumSizeHint().height()};
    }

protected:
    void resizeEvent(QResizeEvent*) override { updateVisibility(); }

private:
    Commands makeModeCommands() const
    {
        Commands commands;
        for (const auto& [key, label] : listHeaderModes())
            commands.push_back(
                {.label = label,
                 .run = [this, mode = key] { setViewMode(m_viewport.document, m_viewport.viewerId(), mode); },
                 .isChecked = m_mode == key});
        return commands;
    }

    QList<QWidget*> listShownControls(Compaction compaction) const
    {
        QList<QWidget*> controls = m_permanentControls;
        if (m_hasTimeline)
            controls += {m_timelineLabel, m_timelineSlider, m_playTimelineButton};
        if (m_canTurnUpright && compaction < Compaction::NoUprightButton)
            controls += m_uprightButton;
        if (!m_mode.isEmpty())
            controls += compaction < Compaction::ModeMenu
                            ? QList<QWidget*>(m_modeButtons.begin(), m_modeButtons.end())
                            : QList<QWidget*>{m_modeMenuButton};
        if (m_hasLevel && compaction < Compaction::NoPlayButton)
            controls += m_playLevelsButton;
        if (m_hasLevel && compaction < Compaction::NoLevelLabel)
            controls += m_levelLabel;
        return controls;
    }

    int computeMinWidth(Compaction compaction) const
    {
        int totalWidth = 0;
        for (const QWidget* control : listShownControls(compaction)) {
            // The counter's name is elided last.
            const QSize hint = control == m_counterButton && compaction < Compaction::NoLevelLabel
                                   ? control->sizeHint()
                                   : control->minimumSizeHint();
            totalWidth += std::clamp(hint.width(), control->minimumWidth(), control->maximumWidth()) +
                          layout()->spacing();
        }
        return totalWidth;
    }

    void updateVisibility()
    {
        Compaction compaction = Compaction::None;
        while (compaction < Compaction::NoLevelLabel && computeMinWidth(compaction) > width())
            compaction = Compaction(std::to_underlying(compaction) + 1);
        const QList<QWidget*> shownControls = listShownControls(compaction);
        for (int index = 0; index < layout()->count(); ++index)
            if (QWidget* control = layout()->itemAt(index)->widget())
                control->setVisible(shownControls.contains(control));
    }

    void refreshTimeline()
    {
        const std::optional<Timeline::Position> position = m_viewport.timeline.position();
        // Keep the slider visible while an upstream node is evaluating, so that a drag is not interrupted.
        if (!position && m_viewport.document.isBusy())
            return;
        m_hasTimeline = position.has_value();
        if (!position)
            return;
        const QSignalBlocker blocker(m_timelineSlider);
        m_timelineSlider->setMaximum(position->last);
        m_timelineSlider->setValue(position->current);
        m_timelineLabel->setText(localize(position->label));
        m_playTimelineButton->setChecked(m_viewport.timeline.isPlaying());
    }

    void refresh()
    {
        refreshTimeline();
        refreshLevel();
        const ScenePanel* scene = m_viewport.scene();
        m_mode = getViewMode(m_viewport.document, m_viewport.viewerId());
        for (QToolButton* button : m_modeButtons) {
            button->setChecked(button->objectName() == m_mode);
            if (button->isChecked())
                m_modeMenuButton->setIcon(button->icon());
        }
        const auto* heatSettings = scene ? std::get_if<HeatmapSettings>(&scene->request.settings) : nullptr;
        setDropDownText(*m_counterButton,
                        heatSettings ? localize(getLabel(heatSettings->counter)) : QString());
        m_canTurnUpright = scene && !scene->request.tree->mesh->planar;
        m_permanentControls.clear();
        if (heatSettings)
            m_permanentControls += m_counterButton;
        if (scene)
            m_permanentControls += m_boxesButton;
        if (m_hasLevel)
            m_permanentControls += m_levelSlider;
        updateVisibility();
    }

    void refreshLevel()
    {
        const ScenePanel* scene = m_viewport.scene();
        const std::optional<int> level = m_viewport.level();
        m_boxesButton->setChecked(level.has_value());
        m_playLevelsButton->setChecked(m_viewport.isPlaying());
        m_hasLevel = level && scene;
        if (!level || !scene)
            return;
        const QSignalBlocker blocker(m_levelSlider);
        m_levelSlider->setMaximum(scene->request.tree->depth());
        m_levelSlider->setValue(*level);
        const int firstLevel = scene->boxes && scene->boxes->firstLevel < scene->boxes->lastLevel
                                   ? scene->boxes->firstLevel
                                   : *level;
        m_levelLabel->setText(localize(firstLevel < *level
                                           ? Text::tr("Level %1–%2").arg(firstLevel).arg(*level)
                                           : Text::tr("Level %1").arg(*level)));
    }

    Viewport& m_viewport;
    QToolButton *m_counterButton, *m_uprightButton, *m_boxesButton, *m_playLevelsButton,
        *m_playTimelineButton, *m_modeMenuButton;
    QLabel* m_timelineLabel = new QLabel;
    QSlider* m_timelineSlider = new QSlider(Qt::Horizontal);
    QLabel* m_levelLabel = new QLabel;
    QSlider* m_levelSlider = new QSlider(Qt::Horizontal);
    QList<QToolButton*> m_modeButtons;
    QList<QWidget*> m_permanentControls; ///< Shown at every Compaction.
    QString m_mode;
    bool m_hasTimeline = false, m_hasLevel = false, m_canTurnUpright = false;
};

} // namespace

QWidget* makeViewportHeader(Viewport& viewport)
{
    return new ViewportHeader(viewport);
}

} // namespace raygrove::inline ui
