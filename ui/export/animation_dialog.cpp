#include "ui/export/animation_dialog.h"

#include "core/nodes/sequences/reevaluation.h"
#include "core/nodes/write_node.h"
#include "core/qt_support/translation.h"
#include "ui/controls/field.h"

#include <QGridLayout>
#include <QHBoxLayout>

namespace raygrove::inline ui {

AnimationDialog::AnimationDialog(Document& document, const QString& viewerId, QWidget* parent)
    : QDialog(parent), m_document(document),
      m_form(new AnimationForm(document, viewerId,
                               [this] {
                                   m_preview->showMessage(Text::tr("Computing…"));
                                   m_previewDelay.start();
                               })),
      m_preview(new AnimationPreview([this] { updateControls(); }))
{
    setWindowTitle(localize(Text::tr("Export Animation")));
    m_resultLabel->setObjectName("result");
    m_resultLabel->setTextFormat(Qt::PlainText);
    m_resultLabel->setWordWrap(true);
    m_resultLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progressBar->setFixedWidth(theme().px(200));
    m_form->setFixedWidth(theme().px(300));
    m_exportButton->setText(localize(Text::tr("Export…")));
    m_exportButton->setObjectName("export");
    m_exportButton->setDefault(true);
    m_closeButton->setObjectName("close");
    m_closeButton->setAutoDefault(false);

    auto* footer = new QHBoxLayout;
    footer->addWidget(m_resultLabel, 1);
    footer->addWidget(m_progressBar);
    footer->addWidget(m_closeButton);
    footer->addWidget(m_exportButton);
    auto* layout = new QGridLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->setSpacing(theme().px(12));
    layout->addWidget(m_form, 0, 0, Qt::AlignTop);
    layout->addWidget(m_preview, 0, 1);
    layout->addLayout(footer, 1, 0, 1, 2);

    m_previewDelay.setSingleShot(true);
    m_previewDelay.setInterval(250);
    m_progressTimer.setInterval(100);
    connect(&m_previewDelay, &QTimer::timeout, this, &AnimationDialog::updatePreview);
    connect(&m_progressTimer, &QTimer::timeout, this, &AnimationDialog::updateControls);
    connect(m_exportButton, &QPushButton::clicked, this, &AnimationDialog::startExport);
    connect(m_closeButton, &QPushButton::clicked, this,
            [this] { m_runner.isBusy() ? m_runner.cancelTasks() : reject(); });
    connect(&document, &Document::resultsChanged, &m_previewDelay, qOverload<>(&QTimer::start));
    updatePreview();
    m_preview->setPlaying(true);
}

void AnimationDialog::reject()
{
    m_runner.cancelTasks();
    QDialog::reject();
}

void AnimationDialog::updatePreview()
try {
    m_preview->showSequence(m_form->makeExportNode());
} catch (const Error& error) {
    m_preview->showMessage(error.message());
}

void AnimationDialog::updateControls()
{
    const std::optional<double> fraction = m_runner.progressFraction();
    m_progressBar->setVisible(fraction.has_value());
    m_progressBar->setValue(qRound(100 * std::min(fraction.value_or(0), 1.0)));
    m_form->setEnabled(!fraction);
    m_exportButton->setEnabled(!fraction && m_preview->isReady());
    m_closeButton->setText(localize(fraction ? Text::tr("Cancel") : Text::tr("Close")));
}

void AnimationDialog::startExport()
try {
    m_preview->setPlaying(false);
    const QString path =
        promptSavePath(this, Text::tr("Export Animation"),
                       proposeOutputPath(m_document, m_form->sequenceKey(), "gif"), getAnimationExtensions());
    if (path.isEmpty())
        return;
    EvaluatedNode node = m_form->makeExportNode();
    node.graph.at(node.id).parameters["path"] = path;
    m_runner.enqueueTask(
        [node, target = OutputTarget{path, {m_document.path()}}](Progress& progress) {
            EvaluatedNode evaluated = node;
            const NodeInputs inputs = reevaluateNode(evaluated, {}, progress);
            return writeNode(inputs, evaluated.graph, evaluated.id, evaluated.states, target, progress);
        },
        [this](const TaskOutcome<Text>& outcome) { finishExport(outcome); });
    m_resultLabel->setText(localize(Text::tr("Writing %1…").arg(toText(path))));
    m_progressTimer.start();
    updateControls();
} catch (const Error& error) {
    finishExport(std::unexpected(error.message()));
}

void AnimationDialog::finishExport(const TaskOutcome<Text>& outcome)
{
    const QString message =
        localize(outcome ? *outcome : Text::tr("No file was written. %1").arg(outcome.error()));
    m_resultLabel->setText(message);
    Q_EMIT m_document.statusMessage(message, !outcome);
    m_progressTimer.stop();
    updateControls();
}

Command makeAnimationCommand(Document& document, const QString& viewerId, QWidget& window)
{
    const auto showDialog = [&document, viewerId, &window] {
        auto* dialog = new AnimationDialog(document, viewerId, &window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    };
    return {.menuPath = {Text::tr("File")},
            .label = Text::tr("Export Animation…"),
            .shortcuts = "Ctrl+Shift+F12",
            .run = showDialog,
            .isEnabled = std::ranges::contains(document.graph().nodes, "viewer", &Node::type),
            .help = Text::tr("Writes a view in motion as a GIF, MP4, WebM or multi-page PDF.")};
}

} // namespace raygrove::inline ui
