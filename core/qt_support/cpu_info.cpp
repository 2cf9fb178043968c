#include "core/qt_support/cpu_info.h"

#include "core/qt_support/translation.h"

#include <hwy/targets.h>

#include <QFile>
#include <QRegularExpression>
#include <QSysInfo>

namespace raygrove::inline qt_support {

Text describeCpu()
{
    QFile file("/proc/cpuinfo");
    const QString cpuInfo(file.open(QIODevice::ReadOnly) ? file.read(4096) : QByteArray());
    const auto getField = [&](const QString& name) {
        return QRegularExpression(name + "\\s*: (.*)").match(cpuInfo).captured(1);
    };
    // A VM often reports only a brand as "model name", so add the family and model numbers, which identify
    // the generation.
    const QString model = getField("model name").isEmpty()
                              ? QSysInfo::currentCpuArchitecture()
                              : QString("%1 (family %2, model %3)")
                                    .arg(getField("model name"), getField("cpu family"), getField("model"));
    return Text::tr("%1 with %2")
        .arg(toText(model))
        .arg(hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
}

} // namespace raygrove::inline qt_support
