#include "core/figure/diagrams/ray_diagrams.h"

#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/planar_triangles.h"
#include "core/figure/scene/legends.h"
#include "core/qt_support/translation.h"

#include <QPen>
#include <cmath>

namespace raygrove::inline figure {
namespace {

/// A cabinet-like projection, which shears and foreshortens y, and keeps z vertical.
constexpr float obliqueShear = 0.4f;
constexpr float obliqueDepthScale = 0.6f;

Vec2 projectOblique(Vec3 point)
{
    return {point.x + obliqueShear * point.y, point.z + obliqueDepthScale * point.y};
}

/// Returns the point of the plane z = 0 that projects to `point`.
DVec3 unprojectOblique(DVec3 point)
{
    return {point.x - obliqueShear * point.y / obliqueDepthScale, point.y / obliqueDepthScale, 0};
}

/// Draws `mesh` and its AABB under `mapPoint`, and `ray` up to `hit`.
void paintInstanceSpace(const Canvas& canvas, const PlaneTransform& transform, const Mesh& mesh,
                        const std::function<Vec3(Vec3)>& mapPoint, const Ray& ray, const Hit& hit,
                        const QString& directionName)
{
    QPainter& painter = canvas.painter;
    paintBox(painter, transform.mapToWidget(transform.bounds), canvas.style.grid, 0, 1);
    Mesh mappedMesh = mesh;
    mappedMesh.isDrawing = false;
    std::ranges::transform(mesh.positions, mappedMesh.positions.begin(), mapPoint);
    const Aabb& box = mesh.bounds;
    const std::array<Vec2, 4> corners{mapPoint(box.min), mapPoint({box.max.x, box.min.y, 0}),
                                      mapPoint(box.max), mapPoint({box.min.x, box.max.y, 0})};
    painter.setPen(QPen(QColor(marks::children[0]), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(transform.mapToWidget(corners));
    paintTriangles(canvas, transform, mappedMesh, [&](uint32_t triangle) {
        return triangle == hit.triangle ? QColor(marks::ray) : canvas.style.secondaryText;
    });
    paintRaySegment(painter, transform, ray, hit.t, marks::ray);
    const QRectF rect = transform.mapToWidget(transform.bounds);
    paintMarkLabel(canvas, {rect.center().x(), rect.bottom() + 14},
                   QString("|%1| = %2   t = %3")
                       .arg(directionName, formatSignificant(glm::length(ray.direction)),
                            hit ? formatSignificant(hit.t) : "∞"),
                   marks::ray);
}

/// Draws the plane of `mesh` and its triangles, and names the vertices and edges of the first one.
void paintObliqueMesh(const Canvas& canvas, const PlaneTransform& transform, const Aabb& plane,
                      const Mesh& mesh)
{
    const auto project = [&](Vec3 point) { return transform.mapToWidget(projectOblique(point)); };
    const auto paintPolygon = [&](std::initializer_list<Vec3> points, const QColor& color, double opacity) {
        QPolygonF polygon;
        for (const Vec3 point : points)
            polygon += project(point);
        canvas.painter.setPen(QPen(color, 1.4));
        canvas.painter.setBrush(applyOpacity(color, opacity));
        canvas.painter.drawPolygon(polygon);
    };
    paintPolygon({plane.min, {plane.max.x, plane.min.y, 0}, plane.max, {plane.min.x, plane.max.y, 0}},
                 canvas.style.grid, 0.3);
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        const auto [a, b, c] = mesh.getTriangle(index);
        paintPolygon({a, b, c}, canvas.style.secondaryText, index == 0 ? 0.16 : 0.05);
    }
    const auto [a, b, c] = mesh.getTriangle(0);
    for (const auto& [name, vertex] : {std::pair{"A", a}, {"B", b}, {"C", c}})
        paintMarkLabel(
            canvas,
            project(vertex) +
                QLineF::fromPolar(15, QLineF(project((a + b + c) / 3.0f), project(vertex)).angle()).p2(),
            name, canvas.style.text, 15);
    paintMarkLabel(canvas, project(glm::mix(a, b, 0.85f)) + QPointF(0, 14), "e_1", canvas.style.text, 14);
    paintMarkLabel(canvas, project(glm::mix(a, c, 0.3f)) + QPointF(-12, -14), "e_2", canvas.style.text, 14);
}

/// Draws the normal at the primary hit, and the angles that Snell's law relates. `rays` are in the order of
/// RayRole.
void paintSurfaceNormal(const Canvas& canvas, const PlaneTransform& transform,
                        std::span<const TracedRay> rays)
{
    const auto getAngle = [](Vec3 direction) { return QLineF(0, 0, direction.x, -direction.y).angle(); };
    const auto getDirection = [&](RayRole role) {
        return glm::normalize(rays[std::to_underlying(role)].ray.direction);
    };
    if (rays.size() <= std::to_underlying(RayRole::Reflected))
        return;
    const Vec3 normal = glm::normalize(getDirection(RayRole::Reflected) - getDirection(RayRole::Primary));
    if (!std::isfinite(normal.x))
        return;
    const QPointF point = transform.mapToWidget(rays.front().ray.at(rays.front().hit.t));
    const auto offsetPoint = [&](Vec3 direction, double distance) {
        return point + QLineF::fromPolar(distance, getAngle(direction)).p2();
    };
    paintArrow(canvas.painter, {point, offsetPoint(normal, 80)}, canvas.style.text, 1.2);
    paintMarkLabel(canvas, offsetPoint(normal, 92), "n", canvas.style.text, 14);
    if (rays.size() <= std::to_underlying(RayRole::Refracted))
        return;
    canvas.painter.setPen(QPen(canvas.style.text, 1.2, Qt::DashLine));
    canvas.painter.drawLine(point, offsetPoint(-normal, 80));
    paintMarkLabel(canvas, offsetPoint(normal - getDirection(RayRole::Primary), 52), "θ_1", marks::ray);
    paintMarkLabel(canvas, offsetPoint(getDirection(RayRole::Refracted) - normal, 66), "θ_2",
                   marks::children[1]);
}

} // namespace

DiagramPanel makeTriangleTestDiagram(std::shared_ptr<const Mesh> mesh, const Ray& ray, bool showsResult)
{
    return makeCallbackDiagram([=, mesh = std::move(mesh)](const Canvas& canvas, const QRectF& area) {
        QPainter& painter = canvas.painter;
        const Aabb plane = computeUnion(drawingBounds, mesh->bounds);
        Aabb region{Vec3(projectOblique(plane.min), 0), Vec3(projectOblique(plane.max), 0)};
        region.extend(Vec3(projectOblique(ray.origin), 0));
        const PlaneTransform transform(region, area.adjusted(12, 30, -12, -50));
        const auto project = [&](Vec3 point) { return transform.mapToWidget(projectOblique(point)); };
        paintObliqueMesh(canvas, transform, plane, *mesh);
        paintDot(painter, project(ray.origin), marks::ray, 4);
        paintMarkLabel(canvas, project(ray.origin) - QPointF(0, 16), "o", marks::ray, 15);
        const Triangle triangle = mesh->getTriangle(0);
        const RayPlaneSolution solution = solveRayPlane(triangle, ray);
        if (!std::isfinite(solution.t))
            return paintMessage(painter, area,
                                localize(Text::tr("The ray is parallel to the plane of the triangle.")),
                                canvas.style);

        const auto paintVector = [&](Vec3 from, Vec3 to, const QString& label, QPointF labelOffset,
                                     const QColor& color) {
            if (const auto line = clipLine({project(from), project(to)}, area)) {
                paintArrow(painter, *line, color, 3);
                paintMarkLabel(canvas, line->center() + labelOffset, label, color, 14);
            }
        };
        const Vec3 edgePoint = glm::mix(triangle.a, triangle.b, float(solution.u));
        const Vec3 planePoint = ray.at(float(solution.t));
        paintVector(triangle.a, edgePoint, "u = " + formatSignificant(solution.u), {0, 15}, marks::axes[0]);
        paintVector(edgePoint, planePoint, "v = " + formatSignificant(solution.v), {52, 4}, marks::axes[1]);
        paintVector(ray.origin, ray.at(1), "d", {14, -12}, marks::ray);
        if (const auto line = clipLine({project(ray.origin), project(planePoint)}, area)) {
            paintArrow(painter, *line, marks::ray, 1.4);
            paintMarkLabel(canvas, line->p2() + QPointF(46, -6), "P: t = " + formatSignificant(solution.t),
                           marks::ray, 14);
        }
        // The direction is scaled so that t does not change.
        canvas.addDragHandle(project(planePoint), marks::ray, [=](QPointF pointer) {
            const DVec3 offset = unprojectOblique(transform.mapFromWidget(pointer)) - DVec3(ray.origin);
            return events::RayMoved{events::RayOwner::Selection, std::nullopt,
                                    offset / std::max(solution.t, 1e-3)};
        });
        if (showsResult)
            paintLabel(
                painter, {area.center().x(), transform.mapToWidget(region).bottom() + 26},
                localize((solution.isHit() ? Text::tr("Hit: u + v = %1") : Text::tr("Miss: u + v = %1"))
                             .arg(toText(formatSignificant(solution.u + solution.v)))),
                canvas.style.text, 14, true);
    });
}

Text getLabel(RayRole role)
{
    return std::array{Text::tr("Primary ray"), Text::tr("Shadow ray"), Text::tr("Reflected ray"),
                      Text::tr("Refracted ray"), Text::tr("Transmitted ray")}[std::to_underlying(role)];
}

DiagramPanel makeSecondaryRayDiagram(std::shared_ptr<const Mesh> mesh, std::vector<TracedRay> rays,
                                     Vec3 light)
{
    return makeCallbackDiagram(
        [=, mesh = std::move(mesh), rays = std::move(rays)](const Canvas& canvas, const QRectF& area) {
            constexpr std::array<QRgb, 5> colors{marks::ray, marks::culled, marks::children[0],
                                                 marks::children[1], marks::selected};
            QPainter& painter = canvas.painter;
            const PlaneTransform transform = makePlaneTransform(*mesh, area.adjusted(16, 16, -16, -56));
            paintTriangles(canvas, transform, *mesh, [&](uint32_t) { return canvas.style.secondaryText; });
            paintDot(painter, transform.mapToWidget(Vec2(light)), marks::culled, 8);
            paintMarkLabel(canvas, transform.mapToWidget(Vec2(light)) - QPointF(0, 19),
                           localize(Text::tr("Light source")), marks::culled, 12);
            paintSurfaceNormal(canvas, transform, rays);
            std::vector<std::pair<Text, QColor>> names;
            std::vector<std::pair<Text, QColor>> counts;
            for (const auto& [role, ray, hit, stats] : rays) {
                const QColor color = colors[std::to_underlying(role)];
                paintRaySegment(painter, transform, ray, hit ? hit.t : ray.tMax, color, 2.4);
                if (role == RayRole::Shadow) {
                    painter.setPen(QPen(color, 1, Qt::DashLine));
                    painter.drawLine(transform.mapToWidget(ray.origin), transform.mapToWidget(Vec2(light)));
                }
                names.emplace_back(getLabel(role), color);
                counts.emplace_back(Text::tr("Nodes visited: %1").arg(stats.visitedNodeCount), color);
            }
            addRayHandles(canvas, transform, events::RayOwner::Selection, rays.front().ray.origin,
                          rays.front().ray.at(1));
            paintLegendEntries(canvas, area.adjusted(0, 0, 0, -20), names);
            paintLegendEntries(canvas, area, counts);
        });
}

std::array<DiagramPanel, 2> makeInstanceDiagrams(const std::shared_ptr<const Mesh>& mesh,
                                                 const PlanarInstance& instance, const Ray& worldRay,
                                                 const TracedRay& objectRay)
{
    const auto makePanel = [=](bool isWorld) {
        return makeCallbackDiagram([=](const Canvas& canvas, const QRectF& area) {
            const PlaneTransform transform = makePlaneTransform(*mesh, area.adjusted(12, 34, -12, -30));
            paintInstanceSpace(
                canvas, transform, *mesh,
                [&](Vec3 point) { return isWorld ? instance.transformToWorld(point) : point; },
                isWorld ? worldRay : objectRay.ray, objectRay.hit, isWorld ? "d" : "d′");
            if (isWorld)
                addRayHandles(canvas, transform, events::RayOwner::Selection, worldRay.origin,
                              worldRay.at(1));
            paintTitle(canvas.painter, area,
                       localize(isWorld ? Text::tr("World space") : Text::tr("Object space")), canvas.style);
        });
    };
    return {makePanel(true), makePanel(false)};
}

} // namespace raygrove::inline figure
