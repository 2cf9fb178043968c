#include "ui/window/gpu_dialog.h"

#include "core/gpu/gpu.h"
#include "core/qt_support/task_runner.h"
#include "core/qt_support/translation.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QSettings>
#include <QVBoxLayout>

namespace raygrove::inline ui {
namespace {

QString getGpuPreference()
{
    return QSettings().value("gpu").toString();
}

class GpuDialog : public QDialog {
public:
    explicit GpuDialog(QWidget& parent) : QDialog(&parent)
    {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(localize(Text::tr("Select GPU")));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* column = new QVBoxLayout(this);
        column->setSizeConstraint(QLayout::SetFixedSize);
        column->addWidget(new QLabel(localize(Text::tr("Nodes whose Device is GPU run on:"))));
        column->addWidget(m_deviceBox);
        column->addWidget(m_statusLabel);
        column->addWidget(buttons);
        m_statusLabel->setTextFormat(Qt::PlainText);
        m_statusLabel->setWordWrap(true);

        m_deviceBox->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_deviceBox->addItem(localize(Text::tr("The first hardware device")), QString());
        if (const QString name = getGpuPreference(); !name.isEmpty())
            m_deviceBox->addItem(name, name);
        m_deviceBox->setCurrentIndex(m_deviceBox->count() - 1);
        connect(m_deviceBox, &QComboBox::currentIndexChanged, this, &GpuDialog::storeSelection);
        m_taskRunner.enqueueTask([](const Progress&) { return listGpus(); },
                                 [this](const auto& names) { addDevices(names); });
    }

private:
    void addDevices(const TaskOutcome<std::vector<std::string>>& names)
    {
        if (!names)
            return m_statusLabel->setText(localize(names.error()));
        for (const std::string& name : *names)
            if (const QString text = QString::fromStdString(name); m_deviceBox->findData(text) < 0)
                m_deviceBox->addItem(text, text);
    }

    void storeSelection()
    {
        const QString name = m_deviceBox->currentData().toString();
        QSettings().setValue("gpu", name);
        m_statusLabel->setText(
            selectGpu(name.toStdString())
                ? QString()
                : localize(Text::tr("%1 is in use. The selection applies after Raygrove restarts.")
                               .arg(getGpuName())));
    }

    QComboBox* m_deviceBox = new QComboBox;
    QLabel* m_statusLabel = new QLabel;
    TaskRunner m_taskRunner;
};

} // namespace

void applyGpuPreference()
{
    selectGpu(getGpuPreference().toStdString());
}

void showGpuDialog(QWidget& parent)
{
    (new GpuDialog(parent))->open();
}

} // namespace raygrove::inline ui
