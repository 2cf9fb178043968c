// Linear blend skinning, which poses the vertices of a character by its joints.
#pragma once

#include "core/geometry/vector.h"

#include <span>
#include <vector>

namespace raygrove::inline scene {

class SkinAccumulator {
public:
    explicit SkinAccumulator(std::span<DVec3> positions)
        : m_positions(positions), m_sums(positions.size(), glm::dvec4(0))
    {
    }

    void addInfluence(size_t vertexIndex, const glm::dmat4& jointTransform, double weight)
    {
        m_sums[vertexIndex] +=
            weight * glm::dvec4(DVec3(jointTransform * glm::dvec4(m_positions[vertexIndex], 1)), 1);
    }

    /// Replaces each position that has an influence by the weighted mean of its transformed positions.
    void applyInfluences()
    {
        for (size_t index = 0; index < m_sums.size(); ++index)
            if (m_sums[index].w > 0)
                m_positions[index] = DVec3(m_sums[index]) / m_sums[index].w;
    }

private:
    std::span<DVec3> m_positions;
    std::vector<glm::dvec4> m_sums; ///< The weighted position, and the total weight in w.
};

} // namespace raygrove::inline scene
