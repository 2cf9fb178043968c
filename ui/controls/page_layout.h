// The layout that the editors and pages with a table share.
#pragma once

#include <QLabel>
#include <QTabBar>

namespace raygrove::inline ui {

/// Stacks `tabs`, `body` and the footnotes `notes` in `page`, which takes ownership. `tabs` may be null.
void layOutPage(QWidget& page, QTabBar* tabs, QWidget& body, QLabel& notes);

} // namespace raygrove::inline ui
