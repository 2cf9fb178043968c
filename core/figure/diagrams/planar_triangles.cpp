#include "core/figure/diagrams/planar_triangles.h"

#include "core/base/error.h"
#include "core/base/number_parsing.h"
#include "core/figure/diagrams/diagram_parts.h"
#include "core/qt_support/translation.h"

#include <QPen>
#include <QSizeF>
#include <QStringList>

namespace raygrove::inline figure {

namespace {

using Vertices = std::vector<Vec3>;

constexpr size_t maxLabeledTriangleCount = 50;

/// A name that would overlap an earlier one moves down a line, or else is omitted.
void paintTriangleNames(const Canvas& canvas, const PlaneTransform& transform, const Mesh& mesh,
                        bool showsCentroids)
{
    constexpr QSizeF nameSize(22, 11);
    std::vector<QRectF> nameRects;
    const auto isOccupied = [&](const QRectF& rect) {
        return std::ranges::any_of(nameRects, [&](const QRectF& other) { return other.intersects(rect); });
    };
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        const Triangle triangle = mesh.getTriangle(index);
        QRectF rect({}, nameSize);
        rect.moveCenter(showsCentroids
                            ? transform.mapToWidget(Vec2(triangle.bounds().center())) + QPointF(0, 10)
                            : transform.mapToWidget((triangle.a + triangle.b + triangle.c) / 3.0f));
        if (isOccupied(rect))
            rect.translate(0, nameSize.height() + 1);
        // A name must not hide its triangle.
        if (isOccupied(rect) ||
            getMaxComponent(triangle.bounds().size()) * transform.scale < nameSize.width())
            continue;
        nameRects.push_back(rect);
        paintLabel(canvas.painter, rect.center(), formatTriangleName(mesh, index), canvas.style.text, 11,
                   true);
    }
}

void addDrawingHandles(const Canvas& canvas, const PlaneTransform& transform, const Mesh& mesh)
{
    const auto vertices = std::make_shared<const Vertices>(mesh.positions);
    std::vector<Handle>& handles = canvas.hitRegions.handles;
    const auto addTriangle = [=](QPointF pointer) -> std::optional<DiagramEvent> {
        Vertices newVertices = *vertices;
        for (const Vec3 offset : {Vec3(-0.35, -0.25, 0), Vec3(0.4, -0.15, 0), Vec3(0, 0.4, 0)})
            newVertices.push_back(Vec3(transform.mapFromWidget(pointer)) + offset);
        if (newVertices.size() > 3 * maxDrawingTriangleCount)
            return std::nullopt;
        return events::DrawingEdited{newVertices};
    };
    handles.push_back({transform.mapToWidget(transform.bounds), addTriangle, true, Qt::ControlModifier});

    for (size_t firstVertex = 0; firstVertex < vertices->size(); firstVertex += 3) {
        const QPolygonF shape = transform.mapToWidget(
            std::vector<Vec2>(vertices->begin() + firstVertex, vertices->begin() + firstVertex + 3));
        const auto removeTriangle = [=](QPointF) -> std::optional<DiagramEvent> {
            Vertices remainingVertices = *vertices;
            remainingVertices.erase(remainingVertices.begin() + firstVertex,
                                    remainingVertices.begin() + firstVertex + 3);
            if (remainingVertices.empty())
                return std::nullopt;
            return events::DrawingEdited{remainingVertices};
        };
        const auto makeMoveCallback = [=](size_t begin, size_t end) {
            return [=, dragOrigin = std::optional<DVec3>()](QPointF pointer) mutable {
                Vertices movedVertices = *vertices;
                const DVec3 point = transform.mapFromWidget(pointer);
                for (size_t index = begin; index < end; ++index)
                    movedVertices[index] += point - (dragOrigin ? *dragOrigin : dragOrigin.emplace(point));
                return events::DrawingEdited{movedVertices};
            };
        };
        handles.push_back({shape, removeTriangle, true, Qt::ControlModifier});
        handles.push_back({shape, makeMoveCallback(firstVertex, firstVertex + 3)});
        for (size_t corner = 0; corner < 3; ++corner)
            handles.push_back({QRectF(shape[corner] - QPointF(4, 4), QSizeF(8, 8)),
                               makeMoveCallback(firstVertex + corner, firstVertex + corner + 1)});
    }
}

} // namespace

Mesh parseDrawing(const QString& text)
{
    Mesh mesh{.name = "drawing",
              .objects = {{"Triangles", 0, {{0.7f, 0.66f, 0.58f}}}},
              .viewpoints = {{{4, 2.5, 18}, {4, 2.5, 0}, 22}},
              .planar = true,
              .isDrawing = true};
    const QStringList triangles = text.simplified().split(';', Qt::SkipEmptyParts);
    if (triangles.empty() || triangles.size() > qsizetype{maxDrawingTriangleCount})
        throw Error(Text::tr("Parameter \"triangles\" has %1 triangles; expected 1 to %2.")
                        .arg(triangles.size())
                        .arg(maxDrawingTriangleCount));
    for (const QString& triangle : triangles) {
        const QStringList tokens = triangle.split(' ', Qt::SkipEmptyParts);
        const auto parseCoordinate = [&](qsizetype index) {
            const double value = parseNumber(tokens.value(index).toStdString()).value_or(NAN);
            if (tokens.size() != 6 || !(std::abs(value) <= 1e6))
                throw Error(Text::tr("Triangle %1 is \"%2\"; expected six space-separated numbers in "
                                     "[-1e6, 1e6] (x and y per vertex).")
                                .arg(mesh.triangleCount())
                                .arg(toText(triangle.trimmed())));
            return value;
        };
        const uint32_t firstVertex = mesh.positions.size();
        mesh.positions.insert(mesh.positions.end(), {{parseCoordinate(0), parseCoordinate(1), 0},
                                                     {parseCoordinate(2), parseCoordinate(3), 0},
                                                     {parseCoordinate(4), parseCoordinate(5), 0}});
        mesh.triangles.push_back({firstVertex, firstVertex + 1, firstVertex + 2});
    }
    mesh.updateBounds();
    return mesh;
}

QString formatDrawing(std::span<const Vec3> vertices)
{
    QString text;
    for (size_t index = 0; index < vertices.size(); ++index)
        text += QString(index % 3 ? " " : "; ") + QString::number(vertices[index].x, 'g', 4) + ' ' +
                QString::number(vertices[index].y, 'g', 4);
    return text.mid(2);
}

PlaneTransform makePlaneTransform(const Mesh& mesh, const QRectF& area)
{
    return {computeUnion(drawingBounds, mesh.bounds), area};
}

void paintTriangles(const Canvas& canvas, const PlaneTransform& transform, const Mesh& mesh,
                    const std::function<QColor(uint32_t)>& getColor, bool showsCentroids)
{
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        const auto [a, b, c] = mesh.getTriangle(index);
        const QColor color = getColor(index);
        canvas.painter.setPen(QPen(color, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        canvas.painter.setBrush(applyOpacity(color, color == canvas.style.secondaryText ? 0.18 : 0.35));
        canvas.painter.drawPolygon(transform.mapToWidget(std::array<Vec2, 3>{a, b, c}));
        if (showsCentroids)
            paintCentroid(canvas.painter, transform, {a, b, c}, canvas.style.text);
    }
    if (mesh.triangleCount() <= maxLabeledTriangleCount)
        paintTriangleNames(canvas, transform, mesh, showsCentroids);
    if (mesh.isDrawing)
        addDrawingHandles(canvas, transform, mesh);
}

} // namespace raygrove::inline figure
