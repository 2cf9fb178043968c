// Exposes the painted controls of editors to assistive technologies.
#pragma once

#include <QAccessible>

namespace raygrove::inline ui {

/// A `QAccessible::InterfaceFactory`. Returns null unless `object` is an Editor; Qt owns the result.
QAccessibleInterface* createEditorInterface(const QString& className, QObject* object);

} // namespace raygrove::inline ui
