#include "core/base/error.h"
#include "core/figure/animation/encoders.h"
#include "core/qt_support/translation.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>
#include <QSysInfo>

namespace raygrove::inline figure {
namespace {

QStringList makeFfmpegArguments(const QFile& file, const QString& extension, QSize size, double frameRate)
{
    const QString input =
        QString("-v error -y -f rawvideo -pixel_format %1 -video_size %2x%3 -framerate %4 -i pipe:0 ")
            .arg(QSysInfo::ByteOrder == QSysInfo::LittleEndian ? "bgr0" : "0rgb")
            .arg(size.width())
            .arg(size.height())
            .arg(frameRate);
    // Players assume BT.601 or BT.709 by the frame size unless the matrix is stated.
    const QString color = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "
                          "-color_primaries bt709 -color_trc iec61966-2-1 ";
    const QString codec = extension == "mp4" ? "-c:v libx264 -crf 16 -movflags +faststart -f mp4"
                                             : "-c:v libvpx-vp9 -crf 20 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
    // Both containers need a seekable output. No text from the user is part of an argument.
    return (input + color + codec).split(' ') +
           QStringList{
               "-metadata:s:v", QString("handler_name=") + animationSignature,
               QString("file:/proc/%1/fd/%2").arg(QCoreApplication::applicationPid()).arg(file.handle())};
}

class VideoEncoder : public AnimationEncoder {
public:
    VideoEncoder(const QStringList& arguments, ImageFormat format, const Progress& progress)
        : m_format(std::move(format)), m_progress(progress)
    {
        const QString program = QStandardPaths::findExecutable("ffmpeg");
        if (program.isEmpty())
            throw Error(
                Text::tr("MP4 and WebM need the program ffmpeg, which is not in PATH. Install the package "
                         "ffmpeg, or write a GIF or PDF."));
        m_process.setStandardOutputFile(QProcess::nullDevice());
        m_process.start(program, arguments);
        if (!m_process.waitForStarted(-1))
            throwProcessError();
    }
    VideoEncoder(const VideoEncoder&) = delete;
    ~VideoEncoder() override
    {
        m_process.kill();
        m_process.waitForFinished(-1);
    }

    void addFrame(const PaintCallback& paint) override
    {
        const QImage image = paintToImage(m_format.size, m_format.style.background, paint);
        m_process.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
        while (m_process.bytesToWrite() > 0 && m_process.state() == QProcess::Running) {
            m_progress.throwIfCancelled();
            m_process.waitForBytesWritten(pollMilliseconds);
        }
        if (m_process.state() != QProcess::Running || m_process.error() == QProcess::WriteError) {
            waitForExit();
            throwProcessError();
        }
    }

    void finish() override
    {
        waitForExit();
        if (m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0)
            throwProcessError();
    }

private:
    static constexpr int pollMilliseconds = 20;

    void waitForExit()
    {
        m_process.closeWriteChannel();
        while (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(pollMilliseconds))
            m_progress.throwIfCancelled();
    }

    [[noreturn]] void throwProcessError()
    {
        const QString output = QString::fromLocal8Bit(m_process.readAllStandardError()).trimmed();
        throw Error(
            Text::tr("ffmpeg failed with exit status %1: %2")
                .arg(m_process.exitCode())
                .arg(toText(output.isEmpty() ? m_process.errorString() : output.section('\n', 0, 0))));
    }

    ImageFormat m_format;
    const Progress& m_progress;
    QProcess m_process;
};

} // namespace

std::unique_ptr<AnimationEncoder> makeVideoEncoder(QFile& file, const QString& extension,
                                                   const ImageFormat& format, double frameRate,
                                                   const Progress& progress)
{
    return std::make_unique<VideoEncoder>(makeFfmpegArguments(file, extension, format.size, frameRate),
                                          format, progress);
}

} // namespace raygrove::inline figure
