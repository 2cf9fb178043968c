#include "core/figure/animation/sequence.h"

#include "core/base/error.h"
#include "core/figure/animation/encoders.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QDir>
#include <QFileInfo>
#include <QLocale>
#include <QTemporaryFile>
#include <set>

namespace raygrove::inline figure {

namespace {

void forEachUnlockedHeatmap(View& view, const auto& callback)
{
    for (Panel& panel : view.panels)
        if (auto* scene = std::get_if<ScenePanel>(&panel);
            scene && std::holds_alternative<HeatmapSettings>(scene->request.settings) &&
            !scene->scale.lockedMax)
            callback(*scene);
}

QString makeFramePath(const QString& path, int index)
{
    const QFileInfo file(path);
    return file.dir().filePath(file.completeBaseName() + QString("-%1.").arg(index + 1, 4, 10, QChar('0')) +
                               file.suffix());
}

std::unique_ptr<AnimationEncoder> makeEncoder(const QString& extension, QFile& file,
                                              const ImageFormat& format, double frameRate,
                                              const Progress& progress)
{
    if (extension == "pdf")
        return makePdfEncoder(file, format);
    if (extension == "gif")
        return makeGifEncoder(file, format, frameRate);
    return makeVideoEncoder(file, extension, format, frameRate, progress);
}

void throwIfFailed(const QFile& temporaryFile)
{
    if (temporaryFile.error() != QFile::NoError)
        throw Error(Text::tr("A temporary file in %1 cannot be written: %2")
                        .arg(toText(QDir::tempPath()))
                        .arg(toText(temporaryFile.errorString())));
}

} // namespace

QStringList getAnimationExtensions()
{
    return getVideoExtensions() + QStringList{"pdf"};
}

Sequence lockHeatScales(Sequence sequence, Progress& progress)
{
    HeatGroups groups;
    Figure figure;
    for (const int index : std::set{0, sequence.frameCount / 2, sequence.frameCount - 1}) {
        Progress frameProgress(progress, 0);
        View view = sequence.makeFrame(index, frameProgress);
        View heatmaps;
        forEachUnlockedHeatmap(
            view, [&](const ScenePanel& scene) { heatmaps.panels.emplace_back(ScenePanel{scene.request}); });
        if (heatmaps.panels.empty())
            return sequence;
        heatmaps.columnCount = 1;
        renderFigure(figure, heatmaps, {200, 180 * int(heatmaps.panels.size())}, FigureStyle::makeDark(),
                     frameProgress);
        figure.addToHeatGroups(groups);
    }
    sequence.makeFrame = [groups, makeFrame = sequence.makeFrame](int index, Progress& frameProgress) {
        View view = makeFrame(index, frameProgress);
        forEachUnlockedHeatmap(view, [&](ScenePanel& scene) {
            if (groups.contains(makeHeatGroupKey(scene.request)))
                scene.scale.lockedMax = ColorScale(scene, groups).maximum();
        });
        return view;
    };
    return sequence;
}

Text exportFrames(const Sequence& sequence, OutputTarget target, const ImageFormat& format,
                  Progress& progress)
{
    QStringList paths;
    for (int index = 0; index < sequence.frameCount; ++index)
        paths += makeFramePath(target.path, index);
    // Authorizing "a.png" authorizes its directory for the frames, but not overwriting existing frame files.
    if (target.authorizedPaths.contains(target.path))
        target.directory = QFileInfo(target.path).absolutePath();
    Progress evaluationProgress(progress, 0);
    exportViews(
        target, paths, [&](int index) { return sequence.makeFrame(index, evaluationProgress); }, format,
        progress);

    const auto getName = [](const QString& path) { return toText(QFileInfo(path).fileName()); };
    const Text summary = Text::tr("Wrote %1 to %2 (frame count: %3).")
                             .arg(toText(QDir::cleanPath(paths.front())))
                             .arg(getName(paths.back()))
                             .arg(sequence.frameCount);
    const QString nextPath = makeFramePath(target.path, sequence.frameCount);
    return QFileInfo::exists(nextPath) ? Text::tr("%1 %2 is not part of this sequence, and was kept.")
                                             .arg(summary)
                                             .arg(getName(nextPath))
                                       : summary;
}

Text exportAnimation(const Sequence& sequence, const OutputTarget& target, ImageFormat format,
                     Progress& progress)
{
    const QString extension = QFileInfo(target.path).suffix().toLower();
    const bool isPdf = extension == "pdf";
    OutputTransaction transaction(
        target,
        {getAnimationExtensions().contains(extension) ? QStringList{extension} : getAnimationExtensions(),
         isExportedImage});
    transaction.checkPaths({target.path}); // Fail early, before a long render.

    Progress evaluationProgress(progress, 0);
    const View firstFrame = sequence.makeFrame(0, evaluationProgress);
    format = resolveImageFormat(firstFrame, format);
    if (!isPdf)
        format.style.background.setAlpha(255);
    // Chroma subsampling requires even dimensions.
    if (extension == "mp4" || extension == "webm")
        format.size += QSize(format.size.width() % 2, format.size.height() % 2);
    if (firstFrame.page && !isPdf)
        format.style.background = Qt::white;

    // The file has no name, so it cannot outlive the process.
    QTemporaryFile file;
    file.open();
    throwIfFailed(file);
    const std::unique_ptr<AnimationEncoder> encoder =
        makeEncoder(extension, file, format, sequence.frameRate, progress);
    Figure figure;
    for (int index = 0; index < sequence.frameCount; ++index) {
        Progress frameProgress(progress, 1.0 / sequence.frameCount);
        const View view = index == 0 ? firstFrame : sequence.makeFrame(index, evaluationProgress);
        encoder->addFrame(renderFigure(figure, view, format.size, format.style, frameProgress));
        throwIfFailed(file);
    }
    encoder->finish();
    throwIfFailed(file);
    file.seek(0);
    throwIfFailed(file);
    transaction.stageFile(target.path, [&](BufferedWriter& writer) {
        for (QByteArray chunk; !(chunk = file.read(1 << 20)).isEmpty();)
            writer.write(chunk);
        throwIfFailed(file);
    });
    progress.throwIfCancelled();
    transaction.commit();

    const Text fileSize =
        toText(QLocale(QLocale::English).formattedDataSize(file.size(), 1, QLocale::DataSizeSIFormat));
    if (isPdf)
        return Text::tr("Wrote %1 (page count: %2; %3).")
            .arg(toText(target.path))
            .arg(sequence.frameCount)
            .arg(fileSize);
    return Text::tr("Wrote %1 (frame count: %2; %3 × %4 pixels; %5 s; %6).")
        .arg(toText(target.path))
        .arg(sequence.frameCount)
        .arg(format.size.width())
        .arg(format.size.height())
        .arg(toText(formatNumber(sequence.frameCount / sequence.frameRate)))
        .arg(fileSize);
}

} // namespace raygrove::inline figure
