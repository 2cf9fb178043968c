// Converts between Text and QString.
#pragma once

#include "core/base/translatable_string.h"

#include <QString>

namespace raygrove::inline qt_support {

/// Renders `text` in the language of the installed translator.
QString localize(const Text& text);

inline Text toText(const QString& string)
{
    return Text::fromLiteral(string.toStdString());
}

} // namespace raygrove::inline qt_support
