#include "ui/window/ray_file_controller.h"

#include "core/io/hit_file.h"
#include "ui/controls/field.h"
#include "ui/document/import_actions.h"
#include "ui/window/deferred_write.h"
#include "ui/window/prompts.h"
#include "ui/window/recent_files.h"

#include <QFile>
#include <QFileInfo>

namespace raygrove::inline ui {
namespace {

bool isHitTableFile(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
           hasHitTableHeader(file.read(16 << 10));
}

} // namespace

QStringList getRayFileExtensions()
{
    return getRegistry().find("ray_file")->findParameter("path")->extensions;
}

Commands RayFileController::commands()
{
    const std::vector menu{Text::tr("File")};
    return {{.menuPath = menu,
             .label = Text::tr("Save Camera Rays…"),
             .run = [this] { saveCameraRays(); },
             .help = Text::tr("Writes a ray for each pixel, for your own traversal to trace.")},
            {.menuPath = menu,
             .label = Text::tr("Check Hit Table…"),
             .run =
                 [this] {
                     checkHitTable(promptOpenPath(m_window, Text::tr("Hit table"), getRayFileExtensions()));
                 },
             .help = Text::tr("Compares your traversal's hits with the exact ones, and names its bug.")}};
}

bool RayFileController::open(const QString& path)
{
    bool isHitTable = false;
    if (!runOrShowError(m_window, [&] { isHitTable = isHitTableFile(path); }))
        return false;
    if (isHitTable)
        checkHitTable(path);
    else
        Q_EMIT m_document.editorRequested(
            {{"editor", "table"}, {"node", openRayFile(m_document, path)}, {"socket", "table"}});
    return true;
}

void RayFileController::saveCameraRays()
{
    const QString path = promptSavePath(&m_window, Text::tr("Save Rays"),
                                        proposeOutputPath(m_document, "rays", "csv"), {"csv"});
    const QString id = path.isEmpty() ? QString() : addCameraRayWriter(m_document, path);
    if (!id.isEmpty())
        writeWhenEvaluated(m_document, m_exportQueue, id);
}

void RayFileController::checkHitTable(const QString& hitsPath)
{
    if (hitsPath.isEmpty())
        return;
    QString raysPath = findRayFilePath(m_document.graph());
    if (raysPath.isEmpty())
        raysPath = promptOpenPath(m_window, Text::tr("Rays of the hit table"), getRayFileExtensions());
    if (raysPath.isEmpty())
        return;
    const HitFileNodes ids = openHitFile(m_document, raysPath, hitsPath);
    Q_EMIT m_document.editorRequested({{"editor", "table"}, {"node", ids.hitFile}, {"socket", "table"}});
    // Requests are queued, so this one applies to the workspace that has the table.
    Q_EMIT m_document.editorRequested({{"editor", "viewport"}, {"viewer", ids.viewer}});
}

} // namespace raygrove::inline ui
