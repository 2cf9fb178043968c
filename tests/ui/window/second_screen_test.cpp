// Runs on a dedicated Xvfb server with two monitors of different device pixel ratios.
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/viewport/gl_surface.h"

#include <QScreen>
#include <QWindow>

namespace raygrove {

class SecondScreenTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void glSurfaceFillsViewportOnHighDpiScreen()
    {
        QCOMPARE(QGuiApplication::screens().size(), 2);
        QScreen* screen = QGuiApplication::screens().back();
        QCOMPARE(screen->devicePixelRatio(), 2);

        // As in the application, the viewport is constructed before it is reparented to its window.
        QWidget topLevel;
        topLevel.setGeometry({screen->geometry().topLeft() + QPoint(20, 20), QSize(100, 100)});
        topLevel.show();
        QVERIFY(QTest::qWaitForWindowExposed(&topLevel, waitTimeoutMs));
        WAIT_COMPARE(topLevel.devicePixelRatio(), 2);
        QWidget viewport;
        const std::unique_ptr<GlSurface> surface = GlSurface::create(&viewport, [] {});
        QVERIFY(surface);
        viewport.setParent(&topLevel);
        viewport.setGeometry(topLevel.rect());
        surface->widget().setGeometry(topLevel.rect());
        viewport.show();

        QImage frame(200, 200, QImage::Format_ARGB32_Premultiplied);
        frame.fill(Qt::red);
        QPainter(&frame).fillRect(100, 0, 100, 100, Qt::green);
        surface->present(frame, {}, Qt::blue);
        const auto grabWindow = [&] {
            return screen->grabWindow(topLevel.winId()).toImage().convertToFormat(frame.format());
        };
        WAIT_VERIFY(grabWindow() == frame);
        QCOMPARE(surface->pixelRatio(), 2);
    }
};

} // namespace raygrove

int second_screen_test(int argc, char** argv)
{
    QProcess server;
    server.start("Xvfb", {"-displayfd", "1", "-noreset", "-screen", "0", "1200x600x24"});
    if (!server.waitForReadyRead(waitTimeoutMs))
        return 1;
    qputenv("DISPLAY", ':' + server.readLine().trimmed());
    QProcess::execute("xrandr", {"--setmonitor", "*first", "600/160x600/160+0+0", "screen"});
    QProcess::execute("xrandr", {"--setmonitor", "second", "600/160x600/160+600+0", "none"});
    qputenv("QT_SCREEN_SCALE_FACTORS", "1;2");
    const int exitCode = raygrove::runTest<raygrove::SecondScreenTest, QApplication>(argc, argv);
    server.terminate();
    server.waitForFinished();
    return exitCode;
}

#include "second_screen_test.moc"
