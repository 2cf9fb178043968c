#include "core/scene/support_tree.h"

#include <algorithm>
#include <ranges>

namespace raygrove::inline scene {
namespace {

constexpr size_t supportLeafSize = 32;

} // namespace

SupportTree::SupportTree(const Mesh& mesh)
{
    std::vector<bool> isAdded(mesh.positions.size());
    for (const uint32_t vertex : mesh.triangles | std::views::join) {
        if (!isAdded[vertex])
            m_vertices.push_back(mesh.positions[vertex]);
        isAdded[vertex] = true;
    }
    buildNode(0, m_vertices);
}

void SupportTree::buildNode(size_t node, std::span<Vec3> vertices)
{
    m_boxes.resize(std::max(m_boxes.size(), node + 1));
    for (const Vec3& vertex : vertices)
        m_boxes[node].extend(vertex);
    if (vertices.size() <= supportLeafSize)
        return;
    const size_t leftCount = vertices.size() / 2;
    std::ranges::nth_element(
        vertices, vertices.begin() + leftCount, {},
        [axis = getMaxAxis(m_boxes[node].size())](const Vec3& vertex) { return vertex[axis]; });
    buildNode(2 * node + 1, vertices.first(leftCount));
    buildNode(2 * node + 2, vertices.subspan(leftCount));
}

double SupportTree::searchNode(size_t node, std::span<const Vec3> vertices, const glm::dvec4& plane,
                               double lowerBound) const
{
    const auto evaluatePlane = [&](Vec3 point) { return glm::dot(plane, glm::dvec4(point, 1)); };
    if (evaluatePlane(m_boxes[node].getCorner((plane.x > 0) + 2 * (plane.y > 0) + 4 * (plane.z > 0))) <=
        lowerBound)
        return lowerBound;
    if (vertices.size() <= supportLeafSize)
        return std::max(lowerBound, std::ranges::max(vertices | std::views::transform(evaluatePlane)));
    const size_t leftCount = vertices.size() / 2;
    return searchNode(2 * node + 2, vertices.subspan(leftCount), plane,
                      searchNode(2 * node + 1, vertices.first(leftCount), plane, lowerBound));
}

} // namespace raygrove::inline scene
