// Playback control for the sequence upstream of a Viewer: animation frames, build splits or 2D View levels.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

class Timeline {
public:
    Timeline(Document& document, std::function<QString()> getViewerId,
             std::function<void()> onPlaybackToggled);

    struct Position {
        int current, last;
        Text label;
    };

    /// Returns nullopt if no upstream node provides a sequence.
    std::optional<Position> position() const;

    void seek(int index);
    bool isPlaying() const { return m_playbackTimer.isActive(); }
    void togglePlayback();
    Commands commands();

private:
    const Node* findControllingNode() const;

    Document& m_document;
    std::function<QString()> m_getViewerId;
    std::function<void()> m_onPlaybackToggled;
    QTimer m_playbackTimer;
};

} // namespace raygrove::inline ui
