#include "core/qt_support/translation.h"

#include <QCoreApplication>

namespace raygrove::inline qt_support {

QString localize(const Text& text)
{
    return QString::fromStdString(text.render([](const char* pattern, const char* disambiguation) {
        return QCoreApplication::translate("raygrove::Text", pattern, disambiguation).toStdString();
    }));
}

} // namespace raygrove::inline qt_support
