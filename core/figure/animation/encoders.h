// Encoders that write the frames of an animation to an open file as they arrive.
#pragma once

#include "core/figure/offscreen.h"

#include <QFile>

namespace raygrove::inline figure {

/// All members throw Error. Destroying an encoder before finish() abandons the file.
class AnimationEncoder {
public:
    virtual ~AnimationEncoder() = default;
    virtual void addFrame(const PaintCallback& paint) = 0;
    virtual void finish() = 0;
};

/// `file` must outlive the encoder.
std::unique_ptr<AnimationEncoder> makePdfEncoder(QFile& file, const ImageFormat& format);
/// The GIF loops, and each frame stores only the pixels that changed.
std::unique_ptr<AnimationEncoder> makeGifEncoder(QFile& file, const ImageFormat& format, double frameRate);
/// Runs ffmpeg. `extension` is "mp4" (H.264) or "webm" (VP9), and `format.size` must be even.
std::unique_ptr<AnimationEncoder> makeVideoEncoder(QFile& file, const QString& extension,
                                                   const ImageFormat& format, double frameRate,
                                                   const Progress& progress);

} // namespace raygrove::inline figure
