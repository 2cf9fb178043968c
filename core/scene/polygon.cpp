// Ear clipping (Meisters 1975). Only a reflex vertex can invalidate an ear; a PointTree finds the
// candidates.
#include "core/scene/polygon.h"

#include "core/base/error.h"
#include "core/scene/point_tree.h"

#include <deque>

namespace raygrove::inline scene {
namespace {

using Point = glm::dvec2;

/// Projects along the dominant axis of the polygon's normal, with counterclockwise winding.
std::vector<Point> projectTo2d(std::span<const DVec3> vertices)
{
    DVec3 normal{0};
    for (size_t index = 2; index < vertices.size(); ++index)
        normal += glm::cross(vertices[index - 1] - vertices[0], vertices[index] - vertices[0]);
    const DVec3 absNormal = glm::abs(normal);
    const int axis = getMaxAxis(Vec3(absNormal / (absNormal.x + absNormal.y + absNormal.z + 1e-300)));
    std::vector<Point> points;
    points.reserve(vertices.size());
    for (const DVec3& vertex : vertices) {
        const DVec3 offset = vertex - vertices[0];
        points.emplace_back(offset[(axis + 1) % 3],
                            normal[axis] < 0 ? -offset[(axis + 2) % 3] : offset[(axis + 2) % 3]);
    }
    return points;
}

class EarClipper {
public:
    explicit EarClipper(std::vector<Point> points)
        : m_points(std::move(points)), m_vertices(linkVertices(m_points)),
          m_reflexVertices(collectReflexVertices(m_points, m_vertices))
    {
    }

    std::vector<std::array<uint32_t, 3>> triangulate(const Progress& progress)
    {
        const size_t triangleCount = m_points.size() - 2;
        for (size_t previousCount = SIZE_MAX;
             m_triangles.size() != previousCount && m_triangles.size() < triangleCount;) {
            previousCount = m_triangles.size();
            // The neighbors of a clipped vertex move to the back of the queue, which keeps the ears small.
            std::deque<std::pair<uint32_t, uint32_t>> queue;
            for (uint32_t index = 0; index < m_vertices.size(); ++index)
                queue.emplace_back(index, m_vertices[index].version);
            for (; !queue.empty() && m_triangles.size() < triangleCount; queue.pop_front()) {
                progress.throwIfCancelled();
                ++m_stepCount;
                checkStepCount();
                const auto [index, version] = queue.front();
                if (m_vertices[index].isClipped || m_vertices[index].version != version || !isEar(index))
                    continue;
                clipEar(index);
                for (const uint32_t neighbor : {m_vertices[index].previous, m_vertices[index].next})
                    queue.emplace_back(neighbor, ++m_vertices[neighbor].version);
            }
        }
        // The remaining polygon is degenerate or self-intersecting.
        for (uint32_t index = 0; m_triangles.size() < triangleCount; ++index)
            if (!m_vertices[index].isClipped)
                clipEar(index);
        return std::move(m_triangles);
    }

private:
    struct Vertex {
        uint32_t previous, next;
        uint32_t version = 0;
        bool isClipped = false;
        bool isReflex = false; ///< Includes a straight angle. Stays false once convex or clipped.
    };

    static std::vector<Vertex> linkVertices(std::span<const Point> points)
    {
        const uint32_t vertexCount = points.size();
        std::vector<Vertex> vertices(vertexCount);
        for (uint32_t index = 0; index < vertexCount; ++index) {
            const uint32_t previous = (index + vertexCount - 1) % vertexCount;
            const uint32_t next = (index + 1) % vertexCount;
            vertices[index] = {.previous = previous,
                               .next = next,
                               .isReflex =
                                   computeSignedArea(points[previous], points[index], points[next]) <= 0};
        }
        return vertices;
    }

    static PointTree collectReflexVertices(std::span<const Point> points, std::span<const Vertex> vertices)
    {
        std::vector<PointTree::Entry> entries;
        Point maxCoordinates(0);
        for (uint32_t index = 0; index < points.size(); ++index) {
            maxCoordinates = glm::max(maxCoordinates, glm::abs(points[index]));
            if (vertices[index].isReflex)
                entries.emplace_back(points[index], index);
        }
        return {std::move(entries), std::max(maxCoordinates.x, maxCoordinates.y)};
    }

    double computeOrientation(uint32_t index) const
    {
        return computeSignedArea(m_points[m_vertices[index].previous], m_points[index],
                                 m_points[m_vertices[index].next]);
    }

    bool isEar(uint32_t index)
    {
        const Point a = m_points[m_vertices[index].previous];
        const Point b = m_points[index];
        const Point c = m_points[m_vertices[index].next];
        // Clip a duplicate vertex or a zero-area spike first, since it corrupts its neighbors' orientation
        // tests.
        if (computeSignedArea(a, b, c) <= 0)
            return computeSignedArea(a, b, c) == 0 && glm::dot(b - a, c - b) <= 0;
        for (const uint32_t staleIndex : m_staleVertices)
            if (computeOrientation(staleIndex) > 0)
                m_vertices[staleIndex].isReflex = false;
        m_staleVertices.clear();
        const auto invalidatesEar = [&](const PointTree::Entry& entry) {
            return entry.position != a && entry.position != b && entry.position != c &&
                   m_vertices[entry.index].isReflex;
        };
        return !m_reflexVertices.containsAny({a, b, c}, invalidatesEar, m_stepCount);
    }

    void checkStepCount() const
    {
        if (m_stepCount > maxStepCount)
            throw Error(Text::tr("ear clipping of a polygon with %1 vertices exceeded the limit of %2 steps")
                            .arg(Text::fromCount(m_points.size()))
                            .arg(Text::fromCount(maxStepCount)));
    }

    void clipEar(uint32_t index)
    {
        Vertex& vertex = m_vertices[index];
        m_triangles.push_back({vertex.previous, index, vertex.next});
        m_vertices[vertex.previous].next = vertex.next;
        m_vertices[vertex.next].previous = vertex.previous;
        vertex.isClipped = true;
        vertex.isReflex = false;
        m_staleVertices.insert(m_staleVertices.end(), {vertex.previous, vertex.next});
    }

    static constexpr size_t maxStepCount = 2'000'000'000;
    std::vector<Point> m_points;
    std::vector<Vertex> m_vertices;
    PointTree m_reflexVertices; ///< Those that were reflex or straight before any clipping.
    /// Neighbors of the vertices clipped since the last search. Their `isReflex` is updated only before a
    /// search, because an orientation is unreliable between two degenerate ears.
    std::vector<uint32_t> m_staleVertices;
    std::vector<std::array<uint32_t, 3>> m_triangles;
    size_t m_stepCount = 0;
};

} // namespace

std::vector<std::array<uint32_t, 3>> triangulateIfConcave(std::span<const DVec3> vertices,
                                                          const Progress& progress)
{
    // A duplicate vertex can mask a reflex vertex, so the fan triangles' orientations are checked too.
    std::vector<Point> points = projectTo2d(vertices);
    const auto isReflex = [&](size_t index) {
        return computeSignedArea(points[index], points[(index + 1) % points.size()],
                                 points[(index + 2) % points.size()]) < 0;
    };
    for (size_t index = 0; index < points.size(); ++index)
        if (isReflex(index) ||
            (index >= 2 && computeSignedArea(points[0], points[index - 1], points[index]) < 0))
            return EarClipper(std::move(points)).triangulate(progress);
    return {};
}

} // namespace raygrove::inline scene
