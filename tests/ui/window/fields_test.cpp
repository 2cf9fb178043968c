#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"

#include <QAccessible>
#include <QApplication>
#include <QLineEdit>

namespace raygrove {

class FieldsTest : public WindowTest {
    Q_OBJECT

    PropertiesEditor& properties() const { return getEditor<PropertiesEditor>(); }
    bool isShown(const QString& key) const { return !properties().getFieldRect({"bvh", key}).isEmpty(); }

    void editField(const QString& key, const QString& text) const
    {
        clickMouse(properties(), properties().getFieldRect({"bvh", key}).center());
        QTest::keyClicks(window->focusWidget(), text);
    }

    void clickControl(const QString& id) const
    {
        clickMouse(properties(), properties().findControl(id).value_or(PaintedControl()).rect.center());
    }

    QString getFocusedName() const
    {
        const QAccessibleInterface* focused =
            QAccessible::queryAccessibleInterface(&properties())->focusChild();
        return focused ? focused->text(QAccessible::Name) : QString();
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void tabAcceptsTextAndEditsNextField()
    {
        document().selectNodes({"bvh"});
        editField("leaf", "8");
        pressKeysInFocusWidget("Tab");
        QTest::keyClicks(window->focusWidget(), "20");
        pressKeysInFocusWidget("Backtab");
        QCOMPARE(getParameter("bvh", "leaf"), 8);
        QCOMPARE(getParameter("bvh", "depth"), 20);
        QCOMPARE(window->focusWidget()->accessibleName(), "Leaf size");
        typeText("2");
        QCOMPARE(getParameter("bvh", "leaf"), 2);
    }

    void tabInNodeEditorLeavesField()
    {
        clickMouse(nodeEditor(), getFieldCenter("scene", "detail"));
        QTest::keyClicks(window->focusWidget(), "2");
        pressKeysInFocusWidget("Tab");
        QCOMPARE(getParameter("scene", "detail"), 2);
        QVERIFY(static_cast<QLineEdit*>(window->focusWidget())->hasSelectedText());
    }

    void numberFieldEvaluatesExpression_data()
    {
        QTest::addColumn<int>("expected");
        QTest::addColumn<QString>("expectedError");
        QTest::newRow("2*4") << 8 << "";
        QTest::newRow("0.1 * (20 + 10)") << 3 << "";
        QTest::newRow("7/2") << 4 << "not 3.5";
        QTest::newRow("1/0") << 4 << "not \"1/0\"";
        QTest::newRow("2*") << 4 << "not \"2*\"";
        QTest::newRow("1,000") << 4 << "ambiguous";
    }

    void numberFieldEvaluatesExpression()
    {
        QFETCH(const int, expected);
        QFETCH(const QString, expectedError);
        lastMessage.clear();
        editField("leaf", QTest::currentDataTag());
        typeText("");
        QCOMPARE(getParameter("bvh", "leaf"), expected);
        QCOMPARE(lastMessage.isEmpty(), expectedError.isEmpty());
        VERIFY_CONTAINS(lastMessage, expectedError);
    }

    void keyboardOperatesPaintedControls()
    {
        document().selectNodes({"bvh"});
        hoverMouse(properties(), {2, 2});
        pressKeysInFocusWidget("Tab");
        QCOMPARE(getFocusedName(), "BVH");
        for (const char* expectedName : {"Change", "Builder", "Leaf size"}) {
            pressKeysInFocusWidget("Tab");
            QCOMPARE(getFocusedName(), expectedName);
        }
        pressKeysInFocusWidget("Right");
        QCOMPARE(getParameter("bvh", "leaf"), 5);
        pressKeysInFocusWidget("Return");
        typeText("9");
        QCOMPARE(getParameter("bvh", "leaf"), 9);
        pressKeysInFocusWidget("Down");
        QCOMPARE(getFocusedName(), "More settings");
        pressKeysInFocusWidget("Space");
        QVERIFY(properties().getFieldRect({"bvh", "bins"}).isEmpty());
        pressKeysInFocusWidget("Esc");
        QCOMPARE(properties().focusedControlId(), "");
    }

    void paintedControlsHaveAccessibleNamesAndActions()
    {
        document().selectNodes({"scene"});
        const QAccessibleInterface* editor = QAccessible::queryAccessibleInterface(&properties());
        QMap<QString, QAccessibleInterface*> children;
        for (int index = 0; index < editor->childCount(); ++index) {
            children[editor->child(index)->text(QAccessible::Name)] = editor->child(index);
            QCOMPARE(editor->indexOfChild(editor->child(index)), index);
        }
        QVERIFY(children.contains("Detail") && children.contains("Smooth shading"));
        QCOMPARE(children["Detail"]->role(), QAccessible::SpinBox);
        QCOMPARE(children["Detail"]->text(QAccessible::Value), "1");
        children["Smooth shading"]->actionInterface()->doAction(QAccessibleActionInterface::pressAction());
        QVERIFY(children["Smooth shading"]->state().checked);
    }

    void dropDownOpensUnderItsField()
    {
        const QRect fieldRect = properties().getFieldRect({"bvh", "rule"}).toRect();
        clickMouse(properties(), fieldRect.center());
        QWidget* menu = QApplication::activePopupWidget();
        QVERIFY(menu);
        const QPoint corner = properties().mapFromGlobal(menu->pos());
        menu->close();
        QCOMPARE(corner.y(), fieldRect.bottom() + 1);
        QVERIFY(corner.x() > fieldRect.left() + fieldRect.width() / 3 && corner.x() < fieldRect.center().x());
    }

    void propertiesRemembersFolds()
    {
        QVERIFY(isShown("leaf") && !isShown("bins"));
        clickControl("more:bvh");
        QVERIFY(isShown("bins"));
        QVERIFY(properties().getFieldRect({"bvh", "leaf"}).top() <
                properties().getFieldRect({"bvh", "bins"}).top());
        clickControl("section:bvh");
        document().selectNodes({"scene"});
        document().selectNodes({});
        pressKeys("Ctrl+PgDown");
        pressKeys("Ctrl+PgUp");
        QVERIFY(!isShown("leaf"));
        openWindow();
        QVERIFY(isShown("bins"));
    }

    void sidebarEditsActiveNodeAndView()
    {
        document().selectNodes({"bvh"}, "bvh");
        pressKeys("N");
        const auto getSidebar = [](Editor& editor) {
            return dynamic_cast<PropertiesEditor*>(findParentArea(&editor)->sidebar());
        };
        PropertiesEditor* sidebar = getSidebar(nodeEditor());
        QVERIFY(sidebar);
        const QPointF center = sidebar->getFieldRect({"bvh", "leaf"}).center();
        dragMouse(*sidebar, center, center + QPointF(30, 0));
        QCOMPARE(getParameter("bvh", "leaf"), 7);
        pressKeys("N");
        QVERIFY(!getSidebar(nodeEditor()));

        hoverMouse(getViewport(), {50, 50});
        pressKeys("N");
        pressKeys("Ctrl+PgDown");
        pressKeys("Ctrl+PgUp");
        sidebar = getSidebar(getViewport());
        QVERIFY(sidebar);
        QVERIFY(!sidebar->getFieldRect({"camera", "automatic"}).isEmpty());
        QVERIFY(!sidebar->getFieldRect({"bvh_boxes", "level"}).isEmpty());
        QVERIFY(sidebar->getFieldRect({"kd_boxes", "level"}).isEmpty());
    }
};

} // namespace raygrove

int fields_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::FieldsTest, QApplication>(argc, argv);
}

#include "fields_test.moc"
