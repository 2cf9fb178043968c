#include "ui/window/status_bar.h"

#include "core/scene/triangle_count.h"
#include "ui/viewport/viewport.h"

#include <QHBoxLayout>
#include <QPixmap>

#include <QStyle>
#include <ranges>

namespace raygrove::inline ui {

StatusBar::StatusBar(Document& document, ExportQueue& exportQueue, RenderScheduler& scheduler,
                     std::function<QString()> getViewerId)
    : m_document(document), m_exportQueue(exportQueue), m_getViewerId(std::move(getViewerId)),
      m_cancelButton(makeIconButton("cancel", Text::tr("Cancel"), [this] {
          m_document.cancel();
          m_exportQueue.cancel();
      }))
{
    setObjectName("statusBar");
    setFixedHeight(theme().px(25));
    m_hints->setObjectName("hints");
    m_messageLabel->setObjectName("message");
    m_statsLabel->setObjectName("figures");
    m_hints->installEventFilter(this);
    m_messageLabel->setTextFormat(Qt::PlainText);
    m_messageLabel->hide();
    m_progressBar->setFixedSize(theme().px(190), theme().px(17));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(theme().px(8), theme().px(2), theme().px(8), theme().px(2));
    layout->addWidget(m_hints, 1);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_messageLabel, m_progressBar, m_cancelButton, m_statsLabel})
        layout->addWidget(widget);

    m_messageTimer.setSingleShot(true);
    connect(&m_messageTimer, &QTimer::timeout, m_messageLabel, &QWidget::hide);
    connect(&document, &Document::statusMessage, this, &StatusBar::showMessage);
    connect(&document, &Document::resultsChanged, this, &StatusBar::refresh);
    connect(&document, &Document::progressChanged, this, &StatusBar::refresh);
    connect(&exportQueue, &ExportQueue::progressChanged, this, &StatusBar::refresh);
    connect(&scheduler, &RenderScheduler::progressChanged, this,
            [this](double fraction, double raysPerSecond) {
                m_renderFraction = fraction;
                m_raysPerSecond = raysPerSecond > 0 ? raysPerSecond : m_raysPerSecond;
                refresh();
            });
    refresh();
}

void StatusBar::showHints(const std::vector<StatusHint>& hints)
{
    QString hintText;
    for (const StatusHint& hint : hints)
        hintText += hint.button + hint.keys + localize(hint.action);
    if (std::exchange(m_currentHintText, hintText) == hintText)
        return;
    qDeleteAll(m_hints->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    // Showing a child of a visible widget queries the pointer position, which is a round trip to the display
    // server.
    m_hints->hide();
    for (const StatusHint& hint : hints) {
        auto* group = new QWidget(m_hints);
        auto* row = new QHBoxLayout(group);
        row->setContentsMargins(0, 0, theme().px(14), 0);
        row->setSpacing(theme().px(3));
        const auto addLabel = [&](const QString& text) {
            auto* label = new QLabel(text, group);
            label->setTextFormat(Qt::PlainText);
            row->addWidget(label);
            return label;
        };
        if (!hint.keys.isEmpty())
            addLabel(hint.keys)->setObjectName("keys");
        if (!hint.button.isEmpty())
            addLabel({})->setPixmap(
                loadIcon(hint.button).pixmap(QSize(1, 1) * theme().px(16), devicePixelRatioF()));
        addLabel(localize(hint.action));
    }
    layOutHints();
    m_hints->show();
}

void StatusBar::layOutHints()
{
    int left = 0;
    for (QWidget* hint : m_hints->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        hint->setGeometry(left, 0, hint->sizeHint().width(), m_hints->height());
        left += hint->width();
        hint->setVisible(left <= m_hints->width());
    }
}

bool StatusBar::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        layOutHints();
    return false;
}

void StatusBar::showMessage(const QString& message, bool isError)
{
    m_messageLabel->setText(fontMetrics().elidedText(message, Qt::ElideMiddle, width() * 3 / 5));
    m_messageLabel->setToolTip(makePlainToolTip(message));
    m_messageLabel->setProperty("alarming", isError);
    style()->unpolish(m_messageLabel);
    style()->polish(m_messageLabel);
    m_messageLabel->setVisible(!message.isEmpty());
    m_messageTimer.start(isError ? 12000 : 5000);
}

const Tree* StatusBar::findDisplayedTree() const
{
    const QString viewerId = m_getViewerId();
    const Value* view = m_document.findValue({viewerId, "view"});
    if (const ScenePanel* scene =
            view && view->type == &sockets::view ? findFirstScene(*view->as<View>()) : nullptr)
        return scene->request.tree.get();
    // A diagram or a table is shown, or no Viewer at all.
    const QStringList upstreamIds = m_document.graph().findUpstreamNodes({viewerId});
    for (const QString& id : upstreamIds | std::views::reverse)
        if (const Value* tree = m_document.findValue({id, "tree"}); tree && tree->type == &sockets::tree)
            return tree->as<Tree>().get();
    return m_document.inspection() ? m_document.inspection()->inspectedTree.get() : nullptr;
}

void StatusBar::refresh()
{
    std::optional<double> fraction = m_exportQueue.progressFraction();
    Text jobLabel = Text::tr("Writing");
    QStringList stats;
    for (const Node& node : m_document.graph().nodes) {
        const auto state = m_document.states().find(node.id);
        if (!fraction && state->progress && node.type != "viewer") {
            fraction = state->progress->fraction();
            jobLabel = getNodeTitle(node, getRegistry());
        }
    }
    if (const Tree* tree = findDisplayedTree())
        stats += localize(describeTriangleCount(tree->mesh->triangleCount()));
    m_progressBar->setVisible(fraction.has_value());
    m_cancelButton->setVisible(fraction.has_value());
    // setValue() calls repaint(), which would synchronously paint every dirty widget of the window.
    m_progressBar->setUpdatesEnabled(false);
    m_progressBar->setValue(qRound(100 * std::min(fraction.value_or(0), 1.0)));
    m_progressBar->setFormat(
        fontMetrics().elidedText(localize(jobLabel), Qt::ElideRight, theme().px(130)).replace("%", "％") +
        " %p%");
    m_progressBar->setUpdatesEnabled(true);
    if (m_renderFraction < 1)
        stats.prepend(localize(Text::tr("Rendering %1%").arg(static_cast<int>(100 * m_renderFraction))));
    if (m_raysPerSecond > 0)
        stats += QString::number(m_raysPerSecond / 1e6, 'f', 1) + " Mray/s";
    m_statsLabel->setText(stats.join("  |  "));
}

} // namespace raygrove::inline ui
