// Base class of the Inspect workspace's editors, which track the selection and update only while visible.
#pragma once

#include "core/qt_support/async_value.h"
#include "ui/controls/editor.h"
#include "ui/document/inspection.h"

#include <QPointer>
#include <QShowEvent>

namespace raygrove::inline ui {

class InspectingEditor : public Editor {
public:
    /// `minContentSize` is the size, in logical units, that the painted contents need.
    explicit InspectingEditor(Document& targetDocument, QSizeF minContentSize = {1, 1});

    /// Pixels per logical unit: the theme's scale, reduced if the contents would not fit.
    double contentScale() const;

protected:
    /// Called when the inspection changes or the editor is shown. `previousSelection` may equal `selection`.
    virtual void onSelectionChanged(const Selection* previousSelection) = 0;
    void showEvent(QShowEvent*) override { refresh(); }

    /// Creates a header with the tree selector followed by `widgets`.
    QWidget* makeInspectorHeader(const QList<QWidget*>& widgets);

    /// Fills the background and applies `contentScale()` to `painter`. Returns the editor's rectangle in
    /// logical units.
    QRectF beginPainting(QPainter& painter) const;
    /// Returns `message`, or a generic placeholder if `selection` is null.
    QString formatPlaceholder(const Text& message) const;
    /// Paints `message`, or a generic placeholder if `selection` is null.
    void paintPlaceholder(QPainter& painter, const Text& message) const;

    std::shared_ptr<const Selection> selection;

private:
    void refresh();

    QSizeF m_minContentSize;
    QPointer<QToolButton> m_treeSelector;
};

} // namespace raygrove::inline ui
