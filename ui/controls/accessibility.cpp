#include "ui/controls/accessibility.h"

#include "ui/controls/editor.h"

#include <QAccessibleWidget>
#include <QPointer>
#include <map>

namespace raygrove::inline ui {
namespace {

// NOLINTNEXTLINE(misc-multiple-inheritance): Qt requires both interfaces on one object
class ControlInterface : public QAccessibleInterface, public QAccessibleActionInterface {
public:
    ControlInterface(Editor& editor, QString id) : m_editor(&editor), m_id(std::move(id)) {}

    const QString& id() const { return m_id; }

    bool isValid() const override { return m_editor; }
    QObject* object() const override { return nullptr; }
    QAccessibleInterface* parent() const override { return QAccessible::queryAccessibleInterface(m_editor); }
    QAccessibleInterface* child(int) const override { return nullptr; }
    QAccessibleInterface* childAt(int, int) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface*) const override { return -1; }
    QAccessible::Role role() const override { return getControl().role; }
    void setText(QAccessible::Text, const QString&) override {}

    QString text(QAccessible::Text kind) const override
    {
        const PaintedControl control = getControl();
        if (kind == QAccessible::Name)
            return control.name;
        if (kind == QAccessible::Value)
            return control.value;
        return kind == QAccessible::Description ? control.description : QString();
    }

    QRect rect() const override
    {
        return m_editor ? getControl().rect.toRect().translated(m_editor->mapToGlobal(QPoint())) : QRect();
    }

    QAccessible::State state() const override
    {
        const PaintedControl control = getControl();
        QAccessible::State flags;
        flags.invisible = control.id.isEmpty();
        flags.focusable = true;
        flags.focused = m_editor && m_editor->focusedControlId() == m_id;
        flags.checkable = control.isChecked.has_value();
        flags.checked = control.isChecked == true;
        flags.expandable = control.isExpanded.has_value();
        flags.expanded = control.isExpanded == true;
        return flags;
    }

    void* interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface*>(this)
                                                    : nullptr;
    }

    QStringList actionNames() const override { return {pressAction(), setFocusAction()}; }
    QStringList keyBindingsForAction(const QString&) const override { return {}; }

    void doAction(const QString& name) override
    {
        if (!m_editor)
            return;
        m_editor->focusControl(m_id);
        if (const PaintedControl control = getControl(); control.activate && name == pressAction())
            control.activate();
    }

private:
    /// Returns an empty control if the editor no longer shows this one.
    PaintedControl getControl() const
    {
        return m_editor ? m_editor->findControl(m_id).value_or(PaintedControl()) : PaintedControl();
    }

    QPointer<Editor> m_editor;
    QString m_id;
};

/// Its children are the painted controls, followed by the child widgets.
class EditorInterface : public QAccessibleWidget {
public:
    explicit EditorInterface(Editor& editor) : QAccessibleWidget(&editor, QAccessible::Pane) {}

    ~EditorInterface() override
    {
        for (const auto& [controlId, interfaceId] : m_interfaceIds)
            QAccessible::deleteAccessibleInterface(interfaceId);
    }

    int childCount() const override { return listControls().size() + QAccessibleWidget::childCount(); }

    QAccessibleInterface* child(int index) const override
    {
        const std::vector<PaintedControl> controls = listControls();
        return index >= 0 && index < std::ssize(controls) ? getControlInterface(controls[index].id)
                                                          : QAccessibleWidget::child(index - controls.size());
    }

    int indexOfChild(const QAccessibleInterface* childInterface) const override
    {
        const std::vector<PaintedControl> controls = listControls();
        if (const auto* control = dynamic_cast<const ControlInterface*>(childInterface)) {
            const auto match = std::ranges::find(controls, control->id(), &PaintedControl::id);
            return match == controls.end() ? -1 : match - controls.begin();
        }
        const int index = QAccessibleWidget::indexOfChild(childInterface);
        return index < 0 ? index : index + std::ssize(controls);
    }

    QAccessibleInterface* focusChild() const override
    {
        const QString id = editor() ? editor()->focusedControlId() : QString();
        return id.isEmpty() ? QAccessibleWidget::focusChild() : getControlInterface(id);
    }

private:
    /// Null during the editor's destruction.
    Editor* editor() const { return dynamic_cast<Editor*>(object()); }
    std::vector<PaintedControl> listControls() const
    {
        return editor() ? editor()->listControls() : std::vector<PaintedControl>();
    }

    QAccessibleInterface* getControlInterface(const QString& id) const
    {
        QAccessible::Id& interfaceId = m_interfaceIds[id];
        if (interfaceId == 0)
            interfaceId = QAccessible::registerAccessibleInterface(new ControlInterface(*editor(), id));
        return QAccessible::accessibleInterface(interfaceId);
    }

    mutable std::map<QString, QAccessible::Id> m_interfaceIds;
};

} // namespace

QAccessibleInterface* createEditorInterface(const QString&, QObject* object)
{
    auto* editor = dynamic_cast<Editor*>(object);
    return editor ? new EditorInterface(*editor) : nullptr;
}

} // namespace raygrove::inline ui
