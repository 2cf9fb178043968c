#include "core/scene/point_tree.h"

#include <cmath>
#include <ranges>

namespace raygrove::inline scene {

PointTree::PointTree(std::vector<Entry> entries, double maxCoordinate)
    : m_entries(std::move(entries)), m_padding(1e-14 * maxCoordinate)
{
    buildNode(0, m_entries);
}

glm::dvec2 PointTree::OrientedBox::rotateToLocal(glm::dvec2 vector) const
{
    return {axis.x * vector.x + axis.y * vector.y, axis.x * vector.y - axis.y * vector.x};
}

std::array<glm::dvec2, 2> PointTree::OrientedBox::computeLocalBounds(const auto& points) const
{
    glm::dvec2 lower(infinity);
    glm::dvec2 upper(-infinity);
    for (const glm::dvec2 point : points) {
        lower = glm::min(lower, rotateToLocal(point - center));
        upper = glm::max(upper, rotateToLocal(point - center));
    }
    return {lower, upper};
}

bool PointTree::OrientedBox::overlaps(const Corners& triangle) const
{
    const auto [lower, upper] = computeLocalBounds(triangle);
    if (lower.x > halfSize.x || lower.y > halfSize.y || upper.x < -halfSize.x || upper.y < -halfSize.y)
        return false;
    for (glm::dvec2 start = triangle.back(); const glm::dvec2 end : triangle) {
        const glm::dvec2 edge = glm::abs(rotateToLocal(end - start));
        if (computeSignedArea(start, end, center) < -(edge.x * halfSize.y + edge.y * halfSize.x))
            return false;
        start = end;
    }
    return true;
}

void PointTree::buildNode(size_t node, std::span<Entry> entries)
{
    if (entries.size() <= leafSize)
        return;
    OrientedBox box{.center{0}};
    for (const Entry& entry : entries)
        box.center += entry.position;
    box.center /= static_cast<double>(entries.size());

    // The sum of the offsets' complex squares points at twice the angle of the principal axis.
    glm::dvec2 squareSum(0);
    for (const Entry& entry : entries) {
        const glm::dvec2 offset = entry.position - box.center;
        squareSum += glm::dvec2(offset.x * offset.x - offset.y * offset.y, 2 * offset.x * offset.y);
    }
    const double angle = std::atan2(squareSum.y, squareSum.x) / 2;
    box.axis = {std::cos(angle), std::sin(angle)};

    const auto [lower, upper] = box.computeLocalBounds(entries | std::views::transform(&Entry::position));
    const glm::dvec2 middle = (lower + upper) / 2.0;
    box.center += middle.x * box.axis + middle.y * glm::dvec2(-box.axis.y, box.axis.x);
    box.halfSize = upper - middle + m_padding;
    m_boxes.resize(std::max(m_boxes.size(), node + 1));
    m_boxes[node] = box;

    const size_t leftCount = entries.size() / 2;
    std::ranges::nth_element(entries, entries.begin() + leftCount, {}, [&](const Entry& entry) {
        return box.rotateToLocal(entry.position - box.center).x;
    });
    buildNode(2 * node + 1, entries.first(leftCount));
    buildNode(2 * node + 2, entries.subspan(leftCount));
}

} // namespace raygrove::inline scene
