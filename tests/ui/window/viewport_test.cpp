#include "core/qt_support/translation.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/document/bookmarks.h"
#include "ui/document/graph_actions.h"

#include <QSlider>

namespace raygrove {

class ViewportTest : public WindowTest {
    Q_OBJECT

    Camera getCamera() const
    {
        waitUntilIdle();
        const RenderRequest& request = getViewport().scene()->request;
        return resolveCamera(request.camera, *request.tree->mesh);
    }

    double getCameraDistance() const { return glm::distance(getCamera().position, getCamera().target); }
    bool isLookingAlong(DVec3 direction) const
    {
        return glm::distance(computeCameraBasis(getCamera()).forward, direction) < 1e-9;
    }

    void hoverViewport()
    {
        waitUntilIdle();
        hoverMouse(getViewport(), {200, 150});
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void dragsOrbitPanAndZoomWithoutUndoSteps()
    {
        const Camera initialCamera = getCamera();
        const double initialDistance = getCameraDistance();
        dragMouse(getViewport(), {200, 150}, {260, 150}, {}, Qt::MiddleButton);
        scrollWheel(getViewport(), {20, 0}, Qt::ScrollUpdate);
        QVERIFY(getCamera().target == initialCamera.target &&
                getCamera().position.x < initialCamera.position.x);
        dragMouse(getViewport(), {200, 150}, {200, 190}, Qt::ShiftModifier);
        QVERIFY(getCamera().target.y > initialCamera.target.y);
        QCOMPARE(getCameraDistance(), initialDistance);
        scrollWheel(getViewport(), {0, 120});
        QCOMPARE(getCameraDistance(), 0.85 * initialDistance);
        dragMouse(getViewport(), {200, 150}, {200, 100}, Qt::ControlModifier);
        QVERIFY(getCameraDistance() < 0.8 * initialDistance);
        pressKeys("Home");
        QCOMPARE(Vec3(getCamera().target), getViewport().scene()->request.tree->mesh->bounds.center());
        QVERIFY(!document().canUndo());
    }

    void keysAndGizmoSelectAxisViews()
    {
        hoverViewport();
        pressKeys("3");
        QVERIFY(isLookingAlong({-1, 0, 0}));
        clickMouse(getViewport(), getViewport().rect().topRight() + QPointF(-38, 38));
        QVERIFY(isLookingAlong({1, 0, 0}));
        pressKeys("7");
        QVERIFY(isLookingAlong({0, -1, 0}));
        QVERIFY(getCamera().orthographic);
        pressKeys("5");
        QVERIFY(!getCamera().orthographic);
        runCommand("Up Z");
        QCOMPARE(getCamera().up, UpAxis::Z);
    }

    void axisViewIsOrthographicUntilOrbit_data()
    {
        QTest::addColumn<bool>("expectsOrthographic");
        QTest::newRow("1") << true;
        QTest::newRow("1 +") << true;
        QTest::newRow("1 4") << false;
        QTest::newRow("7 3 8") << false;
        QTest::newRow("1 0") << false;
        QTest::newRow("5 4") << true;
        QTest::newRow("5 1 3 4") << true;
    }

    void axisViewIsOrthographicUntilOrbit()
    {
        QFETCH(const bool, expectsOrthographic);
        hoverViewport();
        for (const QString& key : QString(QTest::currentDataTag()).split(' '))
            pressKeys(key);
        QCOMPARE(getCamera().orthographic, expectsOrthographic);
    }

    void estimatedUpAxisSurvivesNavigationAndTurnsWithOneClick()
    {
        // A pyramid that stands on the plane z = 0.
        directory->writeFile("pyramid.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0 0 2\nf 4 3 2 1\nf 1 "
                                            "2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
        replaceScene(document(), directory->filePath("pyramid.obj"));
        hoverViewport();
        QCOMPARE(getCamera().up, UpAxis::Z);
        pressKeys("4");
        QCOMPARE(getParameter("camera", "automatic"), false);
        QCOMPARE(getCamera().up, UpAxis::Z);
        window->findChild<QToolButton*>("upright")->click();
        QCOMPARE(getCamera().up, UpAxis::Y);
        QCOMPARE(getParameter("camera", "automatic"), true);
        replaceScene(document(), directory->filePath("pyramid.obj"));
        QCOMPARE(getCamera().up, UpAxis::Z);
    }

    void bookmarkIsStoredInGraphAndRestoresCamera()
    {
        hoverViewport();
        pressKeys("4");
        const Camera savedCamera = getCamera();
        pressKeys("Ctrl+B");
        const Graph reloadedGraph =
            parseGraph(serializeGraph({graph()}, getRegistry(), {}), getRegistry(), {}).graph;
        QCOMPARE(findBookmarks(reloadedGraph).size(), 1);
        runCommand("Cameras Exterior");
        QVERIFY(getCamera() != savedCamera);
        runCommand("Cameras Bookmark 1");
        QCOMPARE(getCamera(), savedCamera);
        runCommand("Remove Bookmark");
        QCOMPARE(findBookmarks(graph()), QStringList());
    }

    void walkNavigationMovesHorizontallyAndEscapeRestoresCamera()
    {
        hoverViewport();
        const Camera initialCamera = getCamera();
        pressKeys("Shift+F");
        QTest::keyPress(window.get(), Qt::Key_W);
        WAIT_COMPARE(getParameter("camera", "automatic"), false);
        QTest::keyRelease(window.get(), Qt::Key_W);
        QVERIFY(getCamera().position.z < initialCamera.position.z);
        QCOMPARE(getCamera().position.y, initialCamera.position.y);
        pressKeys("Esc");
        QVERIFY(getCamera() == initialCamera);
    }

    void clippingPlaneFollowsCursor()
    {
        hoverViewport();
        runCommand("Clipping plane X");
        waitUntilIdle();
        pressKeys("Alt+B");
        hoverMouse(getViewport(), {getViewport().width() * 0.25, 100});
        pressKeys("Return");
        QCOMPARE(getCamera().clipAxis, 0);
        QCOMPARE(getCamera().clipFraction, 0.25);
    }

    void levelFollowsKeysSliderAndPlayback()
    {
        hoverViewport();
        pressKeys("]");
        auto* slider = findParentArea(&getViewport())->findChild<QSlider*>();
        QCOMPARE(slider->value(), 5);
        QTest::mouseClick(slider, Qt::LeftButton, {}, {slider->width() - 2, slider->height() / 2});
        QVERIFY(getViewport().level() > 5);
        slider->setValue(0);
        pressKeys("Space");
        WAIT_VERIFY(getViewport().level() > 0);
    }

    void dragMovesWipeDivider()
    {
        hoverViewport();
        runCommand("Wipe With KD Heatmap");
        waitUntilIdle();
        QCOMPARE(getViewport().frame().viewRequest.view.panels.size(), 2U);
        dragMouse(getViewport(), {getViewport().width() * 0.5, 100}, {getViewport().width() * 0.25, 100});
        waitUntilIdle();
        QCOMPARE(getViewport().frame().viewRequest.view.wipePosition, 0.25);
    }

    void readoutStaysBelowTitle_data()
    {
        QTest::addColumn<double>("pointerY");
        for (const double y : {0, 20, 60, 95, 200})
            QTest::addRow("%g", y) << y;
    }

    void readoutStaysBelowTitle()
    {
        QFETCH(const double, pointerY);
        const QRectF readout = layOutReadout({150, 40}, {30, 300 + pointerY}, {0, 300, 400, 300});
        // The title and one legend row end 51 units below the panel's top.
        QCOMPARE_GE(readout.top(), 351);
        QVERIFY(!readout.contains(QPointF(40, 301 + pointerY)));
    }

    void viewMenuIsInTitleCase()
    {
        waitUntilIdle();
        QStringList labels;
        for (const Command& command : getViewport().commands())
            if (command.menuPath.back() != Text::tr("Show") &&
                command.menuPath.back() != Text::tr("Wipe With"))
                labels << localize(command.menuPath.back()) << localize(command.label);
        QVERIFY(labels.contains("X-Ray Cutaway") && labels.contains("By Leaf"));
        QCOMPARE(labels.filter(QRegularExpression(R"(\b[a-z]{4,})")), QStringList());
    }
};

} // namespace raygrove

int viewport_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ViewportTest, QApplication>(argc, argv);
}

#include "viewport_test.moc"
