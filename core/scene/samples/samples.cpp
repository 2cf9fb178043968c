#include "core/scene/samples/samples.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/geometry/random.h"
#include "core/scene/samples/forest.h"
#include "core/scene/samples/room.h"

#include <glm/gtc/noise.hpp>

#include <algorithm>

namespace raygrove::inline scene {
namespace {

Mesh generateKnot(int detail, Progress& progress)
{
    ShapeBuilder shapes(detail, progress);
    shapes.beginObject("Knot", {0.72f, 0.5f, 0.24f});
    shapes.addTorusKnot({0, 0, 0}, 2, 3, 4, 48);
    return std::move(shapes).build({{1.3, 0.9, 3.9}, {0, 0, 0}, 36});
}

Mesh generateStadium(int detail, Progress& progress)
{
    ShapeBuilder shapes(detail, progress);
    shapes.beginObject("Pitch", {0.14f, 0.3f, 0.12f});
    shapes.addFace({{-90, 0, -90}, {-90, 0, 90}, {90, 0, 90}, {90, 0, -90}});
    constexpr int segmentCount = 24;
    const auto computeRingPoint = [](int segment, double radius, double height) {
        const double angle = 2 * std::numbers::pi * (segment % segmentCount) / segmentCount;
        return DVec3(radius * std::cos(angle), height, 0.8 * radius * std::sin(angle));
    };
    for (int tier = 0; tier < 8; ++tier) {
        shapes.beginObject("Stands", tier % 2 ? Vec3(0.6f) : Vec3(0.15f, 0.25f, 0.5f));
        const double radius = 60 + 3.5 * tier;
        const double top = 2.0 * (tier + 1);
        for (int segment = 0; segment < segmentCount; ++segment) {
            shapes.addFace(
                {computeRingPoint(segment, radius, top - 2), computeRingPoint(segment + 1, radius, top - 2),
                 computeRingPoint(segment + 1, radius, top), computeRingPoint(segment, radius, top)});
            shapes.addFace({computeRingPoint(segment, radius, top),
                            computeRingPoint(segment + 1, radius, top),
                            computeRingPoint(segment + 1, radius + 3.5, top),
                            computeRingPoint(segment, radius + 3.5, top)});
        }
    }
    shapes.beginObject("Trophy", {0.8f, 0.55f, 0.15f});
    shapes.addLathe({7, 0, 5}, 0.16, {0.14, 0.11, 0.04, 0.03}, 40);
    shapes.addTorusKnot({7, 0.38, 5}, 0.5, 2, 5, 44);
    return std::move(shapes).build({{7.5, 0.42, 6.3}, {7, 0.33, 5}, 36});
}

Mesh generateSlivers(int detail, Progress& progress)
{
    ShapeBuilder shapes(detail, progress);
    Random random(3);
    const int resolution = shapes.scaleSegmentCount(40);
    shapes.beginObject("Slivers", {0.5f, 0.6f, 0.75f});
    for (int sliver = 0; sliver < resolution * resolution; ++sliver) {
        const DVec3 center = random.samplePoint({Vec3(-0.45f), Vec3(0.45f)});
        const DVec3 halfDiagonal = DVec3(0.55) + DVec3(random.sampleUnitSphere()) * 0.06;
        shapes.addFace({center - halfDiagonal, center + halfDiagonal,
                        center + halfDiagonal + DVec3(random.sampleUnitSphere()) * (0.8 / resolution)});
    }
    return std::move(shapes).build({{-2.2, 1.2, 3.9}, {0, 0, 0}, 34});
}

Mesh generateTerrain(int detail, Progress& progress)
{
    ShapeBuilder shapes(detail, progress);
    shapes.beginObject("Land", {0.36f, 0.4f, 0.22f});
    shapes.addParametricSurface(
        shapes.scaleSegmentCount(170), shapes.scaleSegmentCount(170), [](double u, double v) {
            double height = 0;
            for (int octave = 0; octave < 6; ++octave)
                height +=
                    (0.3 - std::abs(glm::perlin(glm::dvec2(u + 3.1, v + 0.7) * std::ldexp(2.1, octave)))) *
                    std::pow(0.45, octave);
            return DVec3(10 * u - 5, 2.4 * height, 10 * v - 5);
        });
    return std::move(shapes).build({{8.5, 7.5, 11}, {0, -0.6, 0}, 32});
}

Mesh generateFlat(int detail, Progress& progress)
{
    ShapeBuilder shapes(detail, progress);
    Random random(5);
    const int triangleCount = std::max(2, static_cast<int>(std::ldexp(12, detail - defaultDetail)));
    const double size = 2.2 / std::sqrt(triangleCount);
    shapes.beginObject("Triangles", {0.7f, 0.66f, 0.58f});
    for (int triangle = 0; triangle < triangleCount; ++triangle) {
        // The R2 low-discrepancy sequence, based on the plastic number, gives an even but irregular
        // distribution.
        const DVec3 center{8 * std::fmod(0.3 + 0.754878 * triangle, 1),
                           5 * std::fmod(0.2 + 0.56984 * triangle, 1), 0};
        const double startAngle = random.uniformFloat(0, 6.3f);
        const auto makeVertex = [&](int index) {
            const double angle = startAngle + 2.1 * index + random.uniformFloat(-0.4f, 0.4f);
            return center +
                   size * random.uniformFloat(0.7f, 1.3f) * DVec3(std::cos(angle), std::sin(angle), 0);
        };
        shapes.addFace({makeVertex(0), makeVertex(1), makeVertex(2)});
    }
    Mesh mesh = std::move(shapes).build({{4, 2.5, 18}, {4, 2.5, 0}, 22});
    mesh.planar = true;
    return mesh;
}

} // namespace

std::span<const SampleScene> getSampleScenes()
{
    static const std::vector<SampleScene> scenes{
        {"room", Text::tr("Furnished room"), Text::tr("Large walls and small, detailed objects."),
         generateRoom},
        {"knot", Text::tr("Knot"), Text::tr("Uniformly sized triangles around large empty regions."),
         generateKnot},
        {"stadium", Text::tr("Trophy in a stadium"),
         Text::tr("A small, finely tessellated object in a large, coarse scene."), generateStadium},
        {"slivers", Text::tr("Slivers"),
         Text::tr("Long diagonal triangles whose bounding boxes all overlap."), generateSlivers},
        {"terrain", Text::tr("Terrain"), Text::tr("A regular heightfield that rays hit at grazing angles."),
         generateTerrain},
        {"forest", Text::tr("Forest"),
         Text::tr("Many instances of five meshes, which a two-level BVH stores once each."), generateForest},
        {"flat", Text::tr("2D triangles"),
         Text::tr("A 2D mesh of 12 triangles, for step-by-step inspection."), generateFlat},
    };
    return scenes;
}

Mesh generateSample(std::string_view name, int detail, Progress& progress)
{
    const auto sample = std::ranges::find(getSampleScenes(), name, &SampleScene::name);
    if (sample == getSampleScenes().end()) {
        std::vector<std::string_view> names;
        std::ranges::transform(getSampleScenes(), std::back_inserter(names), &SampleScene::name);
        throw Error(Text::tr("Unknown sample \"%1\"; expected one of: %2.")
                        .arg(std::string(name))
                        .arg(joinStrings(names, ", ")));
    }
    Mesh mesh = sample->generate(detail, progress);
    mesh.name = name;
    return mesh;
}

} // namespace raygrove::inline scene
