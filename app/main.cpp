#include "app/command_line.h"
#include "core/graph/evaluator.h"
#include "core/qt_support/translation.h"

#include "core/base/error.h"
#include "core/gpu/gpu.h"
#include "ui/window/preferences.h"

#include <tbb/global_control.h>

#include <clocale>
#include <iostream>

#include <QApplication>
#include <QCoreApplication>
#include <QGuiApplication>
#include <QLoggingCategory>
#include <array>

namespace raygrove::inline app {
namespace {

int runInvocation(const Invocation& invocation, char** argv)
{
    const bool hasWindow = invocation.command == openWindow;
    const bool needsGuiApplication =
        invocation.command == runRenderCommand || invocation.command == runSweepCommand ||
        invocation.command == runGraphCommand || invocation.command == runReportCommand ||
        (invocation.command == runVerifyCommand && !invocation.options.output.empty());
    if (!hasWindow) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Suppress Qt's warnings about desktop directories, which headless commands do not use.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
#ifdef Q_OS_LINUX
    if (hasWindow && std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                         qEnvironmentVariableIsEmpty))
        throw Error(
            Text::tr("No display is available: DISPLAY, WAYLAND_DISPLAY and QT_QPA_PLATFORM are unset."
                     " See raygrove --help for the headless commands."));
#endif
    int argc = 1; // Prevents Qt from consuming options such as --style.
    std::unique_ptr<QCoreApplication> application;
    if (hasWindow)
        application = std::make_unique<QApplication>(argc, argv);
    else if (needsGuiApplication)
        application = std::make_unique<QGuiApplication>(argc, argv);
    else
        application = std::make_unique<QCoreApplication>(argc, argv);
    QCoreApplication::setOrganizationName("Raygrove");
    QCoreApplication::setApplicationName("Raygrove");

    // Mesh libraries misparse numbers in a locale with a decimal comma.
    std::setlocale(LC_NUMERIC, "C"); // NOLINT(concurrency-mt-unsafe): no worker thread has started

    if (!invocation.options.language.empty())
        applyLanguage(QString::fromStdString(invocation.options.language));

    std::optional<tbb::global_control> threadLimit;
    if (invocation.threadCount > 0)
        threadLimit.emplace(tbb::global_control::max_allowed_parallelism, invocation.threadCount);
    if (!invocation.options.gpuSelector.empty()) {
        selectGpu(invocation.options.gpuSelector);
        getGpuName(); // Reports an unknown device before any work starts.
    }
    return invocation.command(invocation.options);
}

} // namespace
} // namespace raygrove::inline app

int main(int argc, char** argv)
{
    using namespace raygrove;
    try {
        const auto parseResult = parseCommandLine(argc, argv);
        const auto* invocation = std::get_if<Invocation>(&parseResult);
        return invocation ? runInvocation(*invocation, argv) : std::get<int>(parseResult);
    } catch (...) {
        std::cerr << "raygrove: " << localize(getCurrentErrorMessage()).toStdString() << '\n';
        return 2;
    }
}
