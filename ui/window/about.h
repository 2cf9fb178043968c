// The About dialog.
#pragma once

#include "core/base/translatable_string.h"

#include <QWidget>

namespace raygrove::inline ui {

QString getVersion();
Text getProductSummary();
/// Shows the version, and the details of this machine that a bug report needs.
void showAbout(QWidget& parent);

} // namespace raygrove::inline ui
