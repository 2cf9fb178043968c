#include "core/figure/animation/color_quantizer.h"
#include "core/figure/animation/sequence.h"
#include "tests/support/external_tools.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QImageReader>

namespace raygrove {
namespace {

class SquareDiagram : public Diagram {
public:
    explicit SquareDiagram(int left) : m_left(left) {}

    TooltipProvider paint(const Canvas& canvas, const QRectF&) const override
    {
        canvas.painter.fillRect(m_left, 8, 16, 16, QColor(200, 60, 20));
        return {};
    }

private:
    int m_left;
};

/// A square that moves right by 16 pixels, and stays there in the third frame.
Sequence makeSquareSequence()
{
    return {3, 3, [](int index, Progress&) {
                return View{{std::make_shared<const SquareDiagram>(16 * std::min(index, 1))}};
            }};
}

int computeChannelDifference(QRgb first, QRgb second)
{
    return std::max({std::abs(qRed(first) - qRed(second)), std::abs(qGreen(first) - qGreen(second)),
                     std::abs(qBlue(first) - qBlue(second))});
}

ImageFormat makeSmallFormat()
{
    return {{63, 32}, 72, FigureStyle::makeLight()};
}

void addAnimationFormatRows()
{
    QTest::addColumn<QString>("name");
    for (const QString& extension : getAnimationExtensions())
        QTest::newRow(qPrintable(extension)) << "a." + extension;
}

} // namespace

class AnimationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void quantizerKeepsGradientWithinFewLevels()
    {
        std::vector<QRgb> colors;
        for (int step = 0; step < 1000; ++step)
            colors.append_range(std::array{sampleViridis(step / 999.0), qRgb(step / 4, step / 4, step / 4)});
        const QuantizedColors result = quantizeColors(colors, 255);
        QCOMPARE_LE(result.palette.size(), 255U);
        for (size_t index = 0; index < colors.size(); ++index)
            QCOMPARE_LE(computeChannelDifference(result.palette.at(result.indices[index]), colors[index]), 4);
    }

    void gifDecodesToItsFrames()
    {
        const TemporaryDirectory directory;
        Progress progress;
        const Text summary =
            exportAnimation(makeSquareSequence(), {directory.filePath("a.gif")}, makeSmallFormat(), progress);
        VERIFY_CONTAINS(QString::fromStdString(summary.toEnglish()),
                        "a.gif (frame count: 3; 63 × 32 pixels; 1 s; ");
        QCOMPARE_LT(std::abs(progress.fraction() - 1), 1e-9);
        QImageReader reader(directory.filePath("a.gif"));
        QCOMPARE(reader.imageCount(), 3);
        QCOMPARE(reader.loopCount(), -1);
        QList<int> delays;
        for (int index = 0; index < 3; ++index) {
            QCOMPARE(reader.read().convertToFormat(QImage::Format_RGB32),
                     renderViewToImage(makeSquareSequence().makeFrame(index, progress), {63, 32},
                                       FigureStyle::makeLight(), progress));
            delays += reader.nextImageDelay();
        }
        QCOMPARE(delays, (QList<int>{330, 340, 330}));
    }

    void videoDecodesToItsFrames_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("mp4") << "-a b.mp4";
        QTest::newRow("webm") << "a;%d.webm";
    }

    void videoDecodesToItsFrames()
    {
        QFETCH(const QString, name);
        const TemporaryDirectory directory;
        Progress progress;
        const Text summary =
            exportAnimation(makeSquareSequence(), {directory.filePath(name)}, makeSmallFormat(), progress);
        VERIFY_CONTAINS(QString::fromStdString(summary.toEnglish()), "64 × 32 pixels");
        const QByteArray pixels = runExternalTool(
            "ffmpeg", {"-i", directory.filePath(name), "-f", "rawvideo", "-pix_fmt", "rgb24", "-"});
        QCOMPARE(pixels.size(), 3 * 64 * 32 * 3);
        const QImage frames(reinterpret_cast<const uchar*>(pixels.data()), 64, 3 * 32, QImage::Format_RGB888);
        for (const auto& [position, expected] : {std::pair{QPoint(8, 16), qRgb(200, 60, 20)},
                                                 {QPoint(8, 48), qRgb(255, 255, 255)},
                                                 {QPoint(24, 80), qRgb(200, 60, 20)}})
            QCOMPARE_LE(computeChannelDifference(frames.pixel(position), expected), 6);
    }

    void graphMayReplaceOnlyItsOwnAnimation_data() { addAnimationFormatRows(); }

    void graphMayReplaceOnlyItsOwnAnimation()
    {
        QFETCH(const QString, name);
        const TemporaryDirectory directory;
        const OutputTarget target{
            .path = directory.filePath(name), .authorizedPaths = {}, .directory = directory.path()};
        Progress progress;
        const auto write = [&] {
            exportAnimation(makeSquareSequence(), target, makeSmallFormat(), progress);
        };
        write();
        QCOMPARE(captureErrorMessage(write), "(no error)");
        directory.writeFile(name, "user data");
        VERIFY_CONTAINS(captureErrorMessage(write), "not a previous Raygrove output");
    }

    void failedOrCancelledExportKeepsExistingFile_data() { addAnimationFormatRows(); }

    void failedOrCancelledExportKeepsExistingFile()
    {
        QFETCH(const QString, name);
        const TemporaryDirectory directory;
        const OutputTarget target{directory.writeFile(name, "user data")};
        Progress progress;
        const auto exportWithEvent = [&](const std::function<void()>& onLastFrame) {
            Sequence sequence = makeSquareSequence();
            sequence.makeFrame = [&](int index, Progress& frameProgress) {
                if (index == 2)
                    onLastFrame();
                return makeSquareSequence().makeFrame(index, frameProgress);
            };
            exportAnimation(sequence, target, makeSmallFormat(), progress);
        };
        QVERIFY_THROWS_EXCEPTION(Error, exportWithEvent([] { throw Error(Text::fromLiteral("failure")); }));
        QVERIFY_THROWS_EXCEPTION(Cancelled, exportWithEvent([&] { progress.cancel(); }));
        QCOMPARE(QDir(directory.path()).entryList(QDir::Files | QDir::Hidden), QStringList{name});
        QCOMPARE(directory.readFile(name), "user data");
    }

    void heatScaleIsSameInEveryFrame()
    {
        // Brute force tests every triangle, so the last frame has the largest count.
        const auto makeFrame = [](int index, Progress&) {
            return View{{ScenePanel{{buildTestTree(makeRandomTriangles(10 * (index + 1)), "brute"),
                                     {},
                                     HeatmapSettings{Counter::Triangles}}}}};
        };
        Progress progress;
        const View firstFrame = lockHeatScales({4, 1, makeFrame}, progress).makeFrame(0, progress);
        QCOMPARE(std::get<ScenePanel>(firstFrame.panels[0]).scale.lockedMax, 40.0);
    }
};

} // namespace raygrove

int animation_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::AnimationTest, QGuiApplication>(argc, argv);
}

#include "animation_test.moc"
