#include "ui/window/about.h"

#include "core/qt_support/cpu_info.h"
#include "core/qt_support/translation.h"
#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QMessageBox>
#include <QPushButton>
#include <QSysInfo>
#include <QThread>

namespace raygrove::inline ui {

QString getVersion()
{
    return RAYGROVE_VERSION;
}

Text getProductSummary()
{
    return Text::tr("Visualize and debug BVHs and KD-trees");
}

void showAbout(QWidget& parent)
{
    QMessageBox messageBox(QMessageBox::NoIcon, localize(Text::tr("About Raygrove")),
                           "Raygrove " + getVersion() + '\n' + localize(getProductSummary()),
                           QMessageBox::Close, &parent);
    messageBox.setTextFormat(Qt::PlainText);
    messageBox.setTextInteractionFlags(Qt::TextSelectableByMouse);
    messageBox.setIconPixmap(
        loadIcon("logo").pixmap(QSize(1, 1) * theme().px(48), parent.devicePixelRatioF()));
    messageBox.button(QMessageBox::Close)->setIcon({});
    messageBox.setInformativeText(QStringList{
        localize(Text::tr("System: %1, Qt %2 on %3")
                     .arg(toText(QSysInfo::prettyProductName()))
                     .arg(toText(qVersion()))
                     .arg(toText(QGuiApplication::platformName()))),
        localize((QThread::idealThreadCount() == 1 ? Text::tr("CPU: %1, 1 thread")
                                                   : Text::tr("CPU: %1, %2 threads"))
                     .arg(describeCpu())
                     .arg(QThread::idealThreadCount())),
        {},
        localize(Text::tr("Uses %1.")
                     .arg(Text::fromLiteral("Qt, oneTBB, Highway, GLM, OpenMesh, Draco, meshoptimizer, "
                                            "simdjson, libzip, zlib, {fmt}, CLI11")))}
                                      .join('\n'));
    messageBox.exec();
}

} // namespace raygrove::inline ui
