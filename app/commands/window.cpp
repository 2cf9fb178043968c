#include "app/commands/commands.h"
#include "core/qt_support/thread_priority.h"
#include "ui/window/gpu_dialog.h"
#include "ui/window/main_window.h"
#include "ui/window/preferences.h"

#include <QApplication>
#include <algorithm>

namespace raygrove::inline app {

int openWindow(const Options& options)
{
    // Wayland compositors find the icon and the name through the desktop file.
    QApplication::setDesktopFileName("raygrove");
    enableLowWorkerPriority();
    applyPreferences();
    applyGpuPreference();
    MainWindow window;
    window.show();
    QStringList paths;
    if (!options.input.empty())
        paths += QString::fromStdString(options.input);
    std::ranges::transform(options.addedFiles, std::back_inserter(paths), QString::fromStdString);
    window.start(paths);
    return QApplication::exec();
}

} // namespace raygrove::inline app
