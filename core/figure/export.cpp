#include "core/figure/export.h"

#include "core/figure/offscreen.h"

#include "core/base/error.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>

#include <QSvgGenerator>

namespace raygrove::inline figure {
namespace {

QString getExtension(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

const Table& getSingleTable(const View& view)
{
    const Panel* panel = view.panels.size() == 1 ? view.panels.data() : nullptr;
    const auto* plot = std::get_if<PlotPanel>(panel);
    const auto* table = plot ? &plot->table : std::get_if<TablePanel>(panel);
    if (!table)
        throw Error(Text::tr("Table export requires a single table or plot panel (panel count: %1).")
                        .arg(view.panels.size()));
    return **table;
}

QByteArray encodeImage(const QString& extension, const ImageFormat& format,
                       const std::function<void(QPainter&)>& paint)
{
    const QByteArray graphMetadata = makeGraphMetadata(format);
    const QSizeF sizeInPoints = QSizeF(format.size) * 72 / format.dotsPerInch;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (extension == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize((sizeInPoints * 100).toSize()); // In 1/100 pt, since setSize() takes integers.
        svg.setResolution(7200);
        svg.setViewBox(QRect({}, format.size));
        svg.setTitle("Raygrove");
        svg.setDescription(graphMetadata);
        QPainter painter(&svg);
        paint(painter);
    } else if (extension == "pdf") {
        PdfDocument(buffer, format).addPage(paint);
    } else {
        QImage image = paintToImage(format.size, format.style.background, paint);
        image.setDotsPerMeterX(qRound(format.dotsPerInch / 0.0254));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        image.setText(graphKey, graphMetadata);
        if (!image.save(&buffer, "png",
                        70)) // Quality 70 compresses slightly less, but several times faster.
            throw std::bad_alloc();
    }
    return buffer.data();
}

} // namespace

QStringList getImageExtensions()
{
    return {"png", "svg", "pdf"};
}

QStringList getVideoExtensions()
{
    return {"gif", "mp4", "webm"};
}

QStringList getExportExtensions()
{
    return getImageExtensions() + getTableExtensions();
}

QImage renderViewToImage(const View& view, QSize size, const FigureStyle& style, Progress& progress)
{
    Figure figure;
    return paintToImage(size, style.background, renderFigure(figure, view, size, style, progress));
}

void writeImage(const OutputTarget& target, const ImageFormat& format,
                const std::function<void(QPainter&)>& paint)
{
    writeOutput(target, {getImageExtensions(), isExportedImage},
                encodeImage(getExtension(target.path), format, paint));
}

void exportViews(const OutputTarget& target, const QStringList& paths,
                 const std::function<View(int index)>& makeView, const ImageFormat& format,
                 Progress& progress)
{
    const QString extension = getExtension(target.path);
    const bool isTable = getTableExtensions().contains(extension);
    // For an unsupported extension, the error lists both the image and the table extensions.
    const QStringList extensions =
        getExportExtensions().contains(extension) ? QStringList{extension} : getExportExtensions();
    OutputTransaction transaction(target, {extensions, isTable ? nullptr : isExportedImage});
    transaction.checkPaths(paths); // Fail early, before a long render.
    Figure figure;
    for (int index = 0; index < paths.size(); ++index) {
        const View view = makeView(index);
        Progress viewProgress(progress, 1.0 / paths.size());
        const ImageFormat viewFormat = isTable ? format : resolveImageFormat(view, format);
        const QByteArray bytes =
            isTable
                ? serializeTable(getSingleTable(view), extension)
                : encodeImage(extension, viewFormat,
                              renderFigure(figure, view, viewFormat.size, viewFormat.style, viewProgress));
        transaction.stageFile(paths[index], [&](BufferedWriter& writer) { writer.write(bytes); });
    }
    progress.throwIfCancelled();
    transaction.commit();
}

void exportView(const View& view, const OutputTarget& target, const ImageFormat& format, Progress& progress)
{
    exportViews(target, {target.path}, [&](int) { return view; }, format, progress);
}

QByteArray readEmbeddedGraph(const QString& path)
{
    const QByteArray file = readFile(path);
    const QByteArray text =
        file.startsWith("\x89PNG") ? QImageReader(path, "png").text(graphKey).toLatin1() : file;
    const qsizetype start = text.indexOf(graphKey + QByteArray(":"));
    const auto* first = start < 0 ? text.end() : text.begin() + start + qstrlen(graphKey) + 1;
    const auto* last =
        std::find_if(first, text.end(), [](char character) { return character == '<' || character == '"'; });
    if (first == last)
        throw Error(Text::tr("the image has no embedded Raygrove graph"));
    return QByteArray::fromBase64({first, last - first});
}

} // namespace raygrove::inline figure
