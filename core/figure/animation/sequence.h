// Exports a sequence of views as numbered images, or as one GIF, MP4, WebM or PDF file.
#pragma once

#include "core/figure/export.h"

namespace raygrove::inline figure {

/// A GIF's frame delay is in centiseconds, and browsers ignore one below 2.
inline constexpr double maxFrameRate = 50;

struct Sequence {
    int frameCount = 0;
    double frameRate = 12; ///< In frames per second.
    /// Throws Error. Callable on any one thread at a time.
    std::function<View(int index, Progress& progress)> makeFrame;
};

QStringList getAnimationExtensions();

/// Gives each heatmap without a locked scale the same scale in every frame, so that colors are comparable. It
/// fits the first, middle and last frames.
Sequence lockHeatScales(Sequence sequence, Progress& progress);

/// "a.png" expands to "a-0001.png", etc. Like exportAnimation(), it returns a message that says what was
/// written, throws Error, and modifies no file on failure.
Text exportFrames(const Sequence& sequence, OutputTarget target, const ImageFormat& format,
                  Progress& progress);
/// The extension of `target.path` selects the format. Every frame has the size of the first.
Text exportAnimation(const Sequence& sequence, const OutputTarget& target, ImageFormat format,
                     Progress& progress);

} // namespace raygrove::inline figure
