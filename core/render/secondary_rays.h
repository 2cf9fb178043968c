// Computes the surface interactions and secondary rays for all hits of a tile in one SIMD loop.
#pragma once

#include "core/render/integrator.h"
#include "core/render/surface_interaction.h"

#include <cstring>
#include <utility>

namespace raygrove::inline render {

/// Stores `raysPerTile` records in SoA layout, with one array per 32-bit word of `Record`. Default
/// initialization leaves them indeterminate.
template <class Record>
class SoaBuffer {
public:
    Record operator[](size_t index) const
    {
        Record record;
        forEachWord([&](size_t word) {
            std::memcpy(reinterpret_cast<std::byte*>(&record) + 4 * word, &m_columns[word][index], 4);
        });
        return record;
    }
    void set(size_t index, const Record& record)
    {
        forEachWord([&](size_t word) {
            std::memcpy(&m_columns[word][index], reinterpret_cast<const std::byte*>(&record) + 4 * word, 4);
        });
    }

private:
    static constexpr size_t wordCount = sizeof(Record) / 4;

    static void forEachWord(const auto& visit)
    {
        [&]<size_t... Word>(std::index_sequence<Word...>) {
            (visit(Word), ...);
        }(std::make_index_sequence<wordCount>());
    }

    alignas(64) std::array<std::array<float, raysPerTile>, wordCount> m_columns;
};

struct ShadingInput {
    HitGeometry hitGeometry;
    Vec2 bsdfSample;
    Vec2 lightOffset;        ///< Offset from the light's center along the camera's right and up vectors.
    float maxTriangleOffset; ///< See SurfaceInteraction::fromHitGeometry().
};

/// The shadow ray and the bounce ray that are spawned at a diffuse surface.
struct SecondaryRays {
    SurfaceInteraction interaction;
    Ray shadowRay, bounceRay;
    float lightCosine; ///< Not positive if the light is behind the surface.
};

void generateSecondaryRays(const RenderContext& context, const SoaBuffer<ShadingInput>& inputs, size_t count,
                           SoaBuffer<SecondaryRays>& secondaryRays);

} // namespace raygrove::inline render
