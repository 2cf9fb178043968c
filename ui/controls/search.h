// Incremental command search popup and inline text editor.
#pragma once

#include "ui/controls/commands.h"

#include <QRect>

namespace raygrove::inline ui {

void popUpSearch(QWidget* parent, QPoint globalPosition, const Text& prompt, Commands commands);

/// Whether `text` contains each space-separated token of `query`, ignoring case.
bool containsAllTokens(const QString& text, const QString& query);

/// Opens a line edit over `rect` of `parent`. Enter or focus loss accepts the text; Escape discards it. Tab
/// and Shift+Tab accept it, and then call `onTab` with 1 and -1.
void openInlineEditor(QWidget* parent, const QRect& rect, const QString& text,
                      std::function<void(const QString&)> onAccepted, std::function<void(int)> onTab = {});

} // namespace raygrove::inline ui
