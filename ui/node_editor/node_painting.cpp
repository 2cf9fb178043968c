#include "ui/node_editor/node_painting.h"
#include "core/graph/edits.h"

#include <QFontMetricsF>
#include <QPen>
#include <QTextOption>

namespace raygrove::inline ui {
namespace {

void paintDotGrid(QPainter& painter, const QRectF& visibleRect)
{
    double spacing = 40;
    while (spacing * painter.transform().m11() < 24)
        spacing *= 2;
    QPolygonF dots;
    for (int row = qCeil(visibleRect.top() / spacing); row * spacing < visibleRect.bottom(); ++row)
        for (int column = qCeil(visibleRect.left() / spacing); column * spacing < visibleRect.right();
             ++column)
            dots += QPointF(column, row) * spacing;
    QColor color = theme().secondaryText;
    color.setAlpha(45);
    painter.setPen(QPen(color, 2 / painter.transform().m11()));
    painter.drawPoints(dots);
}

void paintFrameShape(QPainter& painter, const FrameShape& shape)
{
    QColor fill = theme().secondaryText;
    fill.setAlpha(26);
    painter.setPen(QPen(theme().outline, 1));
    painter.setBrush(fill);
    painter.drawRoundedRect(shape.rect, 6, 6);
    painter.setPen(theme().text);
    paintElidedText(painter, {shape.rect.topLeft(), QSizeF(shape.rect.width(), 24)}, Qt::AlignHCenter,
                    shape.frame.label);
}

/// Numbers the links into a multi-input.
void paintSlotNumbers(QPainter& painter, const SocketShape& socket)
{
    painter.setFont(makeFigureFont(8));
    painter.setPen(Qt::black);
    for (int index = 0; index < socket.slotCount; ++index)
        painter.drawText(QRectF(socket.getSlotCenter(index) - QPointF(8, 6), QSizeF(16, 12)), Qt::AlignCenter,
                         QString::number(index + 1));
    painter.setFont(makeFigureFont());
}

void paintSockets(QPainter& painter, const NodeShape& shape)
{
    for (const SocketShape& socket : shape.sockets) {
        const double halfWidth = socket.slotCount > 1 ? 6 : 4.5;
        const double halfHeight =
            (socket.isMultiple ? 7.5 : 4.5) + (socket.slotCount - 1) * linkSlotSpacing / 2;
        painter.setPen(painter.transform().m11() > 0.45 ? QPen(QColor(0, 0, 0, 200), 1) : QPen(Qt::NoPen));
        painter.setBrush(socket.color);
        painter.drawRoundedRect(
            QRectF(socket.center - QPointF(halfWidth, halfHeight), 2 * QSizeF(halfWidth, halfHeight)),
            halfWidth, halfWidth);
        if (socket.slotCount > 1 && painter.transform().m11() > 0.45)
            paintSlotNumbers(painter, socket);
        painter.setPen(theme().text);
        if (!socket.label.isEmpty())
            paintElidedText(painter,
                            {shape.body.left() + 10, socket.center.y() - 9, shape.body.width() - 20, 18},
                            socket.isOutput ? Qt::AlignRight : Qt::AlignLeft, localize(socket.label));
    }
}

/// A group shows the first error, the progress and the total time of its members.
NodeState getShapeState(const NodeShape& shape, const Document& document)
{
    if (!shape.node.isGroup())
        return document.states().value(shape.node.id);
    NodeState groupState{NodeState::Status::Done};
    for (const QString& id : shape.memberIds) {
        const NodeState state = document.states().value(id);
        groupState.status = state.status == NodeState::Status::Done ? groupState.status : state.status;
        groupState.elapsedSeconds += state.elapsedSeconds;
        groupState.progress = groupState.progress ? groupState.progress : state.progress;
        if (const QString error = getNodeErrorText(state);
            groupState.error.isEmpty() && !error.isEmpty() &&
            !isUnconfigured(document.graph(), getRegistry(), id))
            groupState.error = Text::tr("%1: %2")
                                   .arg(getNodeTitle(document.graph().at(id), getRegistry()))
                                   .arg(toText(error));
    }
    return groupState;
}

/// Returns the node's progress or evaluation time.
QString formatStatus(const NodeShape& shape, const NodeState& state)
{
    if (state.progress)
        return QString("%1%").arg(qRound(100 * std::min(state.progress->fraction(), 1.0)));
    if (state.status != NodeState::Status::Done || shape.node.isMuted)
        return {};
    const double milliseconds = 1000 * state.elapsedSeconds;
    return milliseconds < 1000 ? (milliseconds < 1 ? "<1" : QString::number(qRound(milliseconds))) + " ms"
                               : QString::number(state.elapsedSeconds, 'f', 1) + " s";
}

/// Paints the header text: the node's title and its progress or evaluation time.
void paintStatus(QPainter& painter, const NodeShape& shape, const NodeState& state)
{
    const QRectF header = shape.header();
    if (state.progress) {
        const double fraction = std::min(state.progress->fraction(), 1.0);
        painter.fillRect(QRectF(header.left() + 4, header.bottom() - 3, (header.width() - 8) * fraction, 2),
                         Qt::white);
    }
    const QString status = formatStatus(shape, state);
    const QString title = localize(getNodeTitle(shape.node, getRegistry())) +
                          (shape.copyCount > 1 ? QString(" ×%1").arg(shape.copyCount) : QString());
    const QFont statusFont = makeFigureFont(9);
    QRectF titleRect = header.adjusted(21, 0, -10, 0);
    const double statusWidth = QFontMetricsF(statusFont).horizontalAdvance(status);
    // The evaluation time is omitted if it would elide the title.
    if (state.progress ||
        QFontMetricsF(makeFigureFont()).horizontalAdvance(title) + statusWidth <= titleRect.width()) {
        painter.setFont(statusFont);
        painter.setPen(QColor(255, 255, 255, 170));
        paintElidedText(painter, header.adjusted(0, 1, -8, 0), Qt::AlignRight, status);
        titleRect.adjust(0, 0, -statusWidth, 0);
    }
    painter.setFont(makeFigureFont());
    painter.setPen(Qt::white);
    paintElidedText(painter, titleRect, Qt::AlignLeft, title);
}

void paintMessageLabel(QPainter& painter, const NodeShape& shape, const NodeMessage& nodeMessage)
{
    const auto& [message, isError] = nodeMessage;
    if (message.isEmpty())
        return;
    QTextOption textOption;
    textOption.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    const QRectF textRect = painter.boundingRect(
        QRectF(shape.body.left() + 6, shape.body.bottom() + 8, shape.body.width() + (isError ? 60 : -12), 0),
        message, textOption);
    painter.setPen(Qt::NoPen);
    painter.setBrush(isError ? theme().error : theme().node);
    painter.drawRoundedRect(textRect.adjusted(-6, -4, 6, 4), 4, 4);
    painter.setPen(isError ? Qt::white : theme().secondaryText);
    painter.drawText(textRect.adjusted(0, 0, 1, 0), message, textOption);
}

void paintNode(QPainter& painter, const NodeShape& shape, const Document& document, bool hasError,
               std::optional<QPointF> pointer)
{
    const double radius = shape.node.isCollapsed || shape.isReroute() ? shape.body.height() / 2 : 5;
    painter.setOpacity(shape.node.isMuted ? 0.45 : 1);
    if (!shape.isReroute()) {
        painter.setPen(Qt::NoPen);

        for (int layer = shape.node.isGroup() ? 2 : 0; layer >= 0; --layer) {
            painter.setBrush(theme().node.darker(100 + 10 * layer));
            painter.drawRoundedRect(shape.body.adjusted(6 * layer, groupLayerOffset * layer, -6 * layer,
                                                        groupLayerOffset * layer),
                                    radius, radius);
        }
        painter.setBrush(shape.type ? QColor(shape.type->category->color) : QColor(0x555555));
        painter.drawRoundedRect(shape.header(), radius, radius);
        if (!shape.node.isCollapsed)
            painter.drawRect(shape.header().adjusted(0, radius, 0, 0));
        paintChevron(painter, shape.body.topLeft() + QPointF(12, nodeHeaderHeight / 2),
                     !shape.node.isCollapsed, Qt::white);
        paintStatus(painter, shape, getShapeState(shape, document));
    }
    QPen outline(hasError ? theme().error : QColor(0, 0, 0, 110), 1);
    if (document.selection().contains(shape.node.id))
        outline = QPen(shape.node.id == document.activeNodeId() ? theme().text : theme().selected, 1.5);
    painter.setPen(outline);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(shape.body, radius, radius);

    for (const Field& field : shape.fields)
        paintField(painter, field, document, pointer && field.rect.contains(*pointer));
    if (!shape.button.isEmpty())
        paintButton(painter, shape.button, localize(Text::tr("Write File")),
                    pointer && shape.button.contains(*pointer));
    paintSockets(painter, shape);
    painter.setOpacity(1);
}

} // namespace

QString getNodeErrorText(const NodeState& state)
{
    const auto warningOutput = std::ranges::find_if(state.outputs, &Value::hasWarning);
    return localize(warningOutput == state.outputs.end() ? state.error : warningOutput->summary);
}

NodeMessage getNodeMessage(const NodeShape& shape, const GraphLayout& layout, const Document& document)
{
    const NodeState state = getShapeState(shape, document);
    const QString error = getNodeErrorText(state);
    if (error.isEmpty())
        return {shape.node.isCollapsed ? QString() : state.formatNotes()};
    if (isUnconfigured(layout.graph, getRegistry(), shape.node.id))
        return {localize(std::ranges::all_of(shape.type->inputs, &Input::isOptional)
                             ? Text::tr("Choose a file to begin.")
                             : Text::tr("Link an input to begin."))};
    return {error, true};
}

NodeAppearance getNodeAppearance(const NodeShape& shape, const GraphLayout& layout, const Document& document)
{
    NodeAppearance appearance{shape.node,
                              formatStatus(shape, getShapeState(shape, document)),
                              {},
                              getNodeMessage(shape, layout, document)};
    for (const Field& field : shape.fields)
        appearance.fields.emplace_back(getFieldNumber(field, document), formatFieldValue(field, document),
                                       field.isDriven);
    for (const SocketShape& socket : shape.sockets)
        appearance.sockets.emplace_back(socket.label, socket.color);
    appearance.node.interfaceType.reset();
    return appearance;
}

void paintLink(QPainter& painter, const QPainterPath& path, const QColor& color, bool isMuted)
{
    // A cosmetic (zero-width) pen rasterizes many times faster than a wide stroke.
    const bool isZoomedOut = painter.transform().m11() < 0.45;
    painter.strokePath(path, QPen(theme().canvas.lightness() > 128 ? color.darker(140) : color,
                                  isZoomedOut ? 0 : 1.8, isMuted ? Qt::DashLine : Qt::SolidLine));
}

void paintGraph(QPainter& painter, const GraphLayout& layout, const Document& document,
                const QRectF& visibleRect, std::optional<QPointF> pointer)
{
    painter.setFont(makeFigureFont());
    paintDotGrid(painter, visibleRect);
    const QRectF cullRect = visibleRect + nodePaintMargins;
    for (const FrameShape& shape : layout.frames)
        paintFrameShape(painter, shape);
    for (const LinkShape& shape : layout.links) {
        const bool isSelected = document.selection().contains(shape.link.from.node) ||
                                document.selection().contains(shape.link.to.node);
        QColor color = shape.color;
        color.setAlpha(isSelected ? 255 : 170);
        if (shape.path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(cullRect))
            paintLink(painter, shape.path, color, shape.link.isMuted);
    }
    for (const NodeShape& shape : layout.nodes)
        if (shape.body.intersects(cullRect))
            paintNode(painter, shape, document, getNodeMessage(shape, layout, document).isError, pointer);
    for (const NodeShape& shape : layout.nodes)
        if (shape.body.top() < cullRect.bottom() && shape.body.left() < cullRect.right() &&
            shape.body.right() + 80 > cullRect.left())
            paintMessageLabel(painter, shape, getNodeMessage(shape, layout, document));
}

} // namespace raygrove::inline ui
