#include "ui/inspector/diagnosis_page.h"

#include "core/nodes/tables/diagnostic_tables.h"
#include "ui/controls/editor.h"
#include "ui/document/inspection.h"
#include "ui/document/remedy_actions.h"

#include <QGridLayout>
#include <QPushButton>
#include <QScrollBar>
#include <QStyle>
#include <cmath>
#include <format>

namespace raygrove::inline ui {
namespace {

class DiagnosticRow : public QFrame {
public:
    DiagnosticRow(std::function<void()> onPress, std::function<void()> onDoubleClick)
        : m_onPress(std::move(onPress)), m_onDoubleClick(std::move(onDoubleClick))
    {
        setObjectName("diagnosticRow");
    }

protected:
    void mousePressEvent(QMouseEvent*) override { m_onPress(); }
    void mouseDoubleClickEvent(QMouseEvent*) override { m_onDoubleClick(); }

private:
    std::function<void()> m_onPress, m_onDoubleClick;
};

QLabel* configureLabel(QLabel* label, const char* name, int fontSize, bool isBold = false)
{
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setFont(makeFigureFont(theme().px(fontSize), isBold));
    // A long object name must not widen the list.
    label->setSizePolicy({QSizePolicy::Ignored, QSizePolicy::Preferred});
    label->setWordWrap(true);
    return label;
}

} // namespace

DiagnosisPage::DiagnosisPage(Document& document) : m_document(document)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(configureLabel(m_headline, "headline", 11, true));
    layout->addWidget(m_scrollArea, 1);
    layout->addWidget(configureLabel(m_status, "notes", 10));
    m_scrollArea->setWidgetResizable(true);
    m_scrollArea->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // The labels are never squeezed.
    m_scrollArea->setFrameShape(QFrame::NoFrame);
    m_scrollArea->setFocusPolicy(Qt::NoFocus);
    m_scrollArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void DiagnosisPage::setTree(const std::shared_ptr<const Tree>& tree)
{
    if (std::exchange(m_tree, tree) == tree)
        return;
    ++m_generation;
    m_runner.discardTasks();
    m_table.reset();
    showDiagnosis({});
    if (!tree)
        return;
    m_runner.enqueueTask(
        [this, tree, generation = m_generation](Progress& progress) {
            // The runner's destructor waits for this task, so `this` is valid as the context of a queued
            // call.
            const TreeDiagnosis result{tree, diagnoseTree(*tree, progress, [&](const Diagnosis& diagnosis) {
                                           QMetaObject::invokeMethod(
                                               this,
                                               [this, diagnosis, generation] {
                                                   if (generation == m_generation)
                                                       showDiagnosis(diagnosis);
                                               },
                                               Qt::QueuedConnection);
                                       })};
            return std::pair(result.diagnosis, makeDiagnosticsTable({&result, 1}));
        },
        [this](TaskOutcome<std::pair<Diagnosis, Table>> outcome) {
            ++m_generation;
            if (!outcome)
                return m_status->setText(localize(outcome.error()));
            m_table = std::move(outcome->second);
            showDiagnosis(outcome->first);
        });
}

void DiagnosisPage::showDiagnosis(const Diagnosis& diagnosis)
{
    m_diagnosis = diagnosis;
    m_headline->setText(m_tree && (diagnosis.cost > 0 || diagnosis.isComplete)
                            ? localize(describeCost(diagnosis))
                            : QString());
    m_headline->setVisible(!m_headline->text().isEmpty());
    Text status = Text::tr("Measuring remedies…");
    if (diagnosis.isComplete && !diagnosis.diagnostics.empty())
        status = Text::tr("Each gain was measured by trying its remedy alone.");
    else if (diagnosis.isComplete && (diagnosis.referenceCost || m_tree->accelerator.hasInstances()))
        status = Text::tr("No remedy that was tried lowers the cost noticeably.");
    else if (diagnosis.isComplete)
        status = Text::tr("Causes are found for BVHs, KD-trees and two-level BVHs.");
    m_status->setText(localize(status));

    auto* list = new QWidget;
    list->setObjectName("diagnosticList");
    auto* layout = new QVBoxLayout(list);
    layout->setContentsMargins(theme().px(4), 0, theme().px(4), 0);
    layout->setSpacing(theme().px(2));
    m_rows.clear();
    for (size_t index = 0; index < diagnosis.diagnostics.size(); ++index)
        layout->addWidget(m_rows.emplace_back(makeRow(index)));
    layout->addStretch(1);
    const int scrollPosition = m_scrollArea->verticalScrollBar()->value();
    // A row's button may be the caller.
    if (QWidget* previousList = m_scrollArea->takeWidget())
        previousList->deleteLater();
    m_scrollArea->setWidget(list);
    m_scrollArea->verticalScrollBar()->setValue(scrollPosition);
}

QWidget* DiagnosisPage::makeRow(size_t index)
{
    const Diagnostic& diagnostic = m_diagnosis.diagnostics[index];
    auto* row =
        new DiagnosticRow([this, index] { selectRow(index); }, [this] { frameSelection(m_document); });
    auto* grid = new QGridLayout(row);
    grid->setContentsMargins(theme().px(6), theme().px(4), theme().px(6), theme().px(4));
    grid->setVerticalSpacing(theme().px(2));
    grid->setColumnMinimumWidth(0, theme().px(52));
    grid->setColumnStretch(1, 1);

    const bool isError = diagnostic.kind == DiagnosticKind::ValidationError;
    const double gain = diagnostic.remedy ? diagnostic.remedy->gain() : 0;
    const auto addLabel = [&](const Text& text, const char* name, int fontSize, bool isBold, int gridRow,
                              int column, int columnSpan) {
        QLabel* label = configureLabel(new QLabel(localize(text)), name, fontSize, isBold);
        label->setAlignment(Qt::AlignLeft | (gridRow == 0 || column == 0 ? Qt::AlignTop : Qt::AlignVCenter));
        grid->addWidget(label, gridRow, column, 1, columnSpan);
    };
    if (isError) {
        addLabel(Text::tr("Invalid"), "invalid", 11, true, 0, 0, 1);
    } else if (diagnostic.remedy) {
        addLabel(Text::fromLiteral(std::format("{:.{}f}%", std::floor(1000 * gain) / 10,
                                               gain < 0.1 || gain > 0.99 ? 1 : 0)),
                 "gain", 13, true, 0, 0, 1);
        addLabel(Text::tr("SAH gain"), "secondary", 9, false, 1, 0, 1);
    }
    addLabel(diagnostic.message, "cause", 11, false, 0, 1, 2);
    addLabel(describeRemedy(diagnostic), "secondary", 10, false, 1, 1, 1);
    if (diagnostic.remedy) {
        auto* button = new QPushButton(localize(Text::tr("Try It")));
        button->setFont(makeFigureFont(theme().px(10)));
        button->setFocusPolicy(Qt::NoFocus);
        button->setToolTip(makePlainToolTip(localize(
            Text::tr("Applies the remedy as nodes, which takes the SAH cost from %1 to %2. Ctrl+Z undoes it.")
                .arg(diagnostic.remedy->costBefore)
                .arg(diagnostic.remedy->costAfter))));
        connect(button, &QPushButton::clicked, this, [this, tree = m_tree, remedy = *diagnostic.remedy] {
            applyRemedy(m_document, *tree, remedy);
        });
        grid->addWidget(button, 1, 2);
    }
    return row;
}

void DiagnosisPage::selectRow(size_t index)
{
    for (QWidget* row : m_rows) {
        row->setProperty("selected", row == m_rows[index]);
        row->style()->polish(row);
    }
    inspectSubject(m_document, makeRowSubject(m_tree, m_diagnosis.diagnostics[index]));
}

} // namespace raygrove::inline ui
