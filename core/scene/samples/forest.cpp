#include "core/scene/samples/forest.h"

#include "core/geometry/random.h"
#include "core/scene/instanced_scene.h"
#include "core/scene/samples/samples.h"
#include "core/scene/samples/shape_builder.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>
#include <format>
#include <numbers>

namespace raygrove::inline scene {
namespace {

constexpr Vec3 barkColor{0.24f, 0.15f, 0.09f};

Mesh finishForestMesh(ShapeBuilder shapes, std::string name)
{
    Mesh mesh = std::move(shapes).build({});
    mesh.name = std::move(name);
    return mesh;
}

Mesh generateSpruce(Progress& progress)
{
    ShapeBuilder shapes(defaultDetail, progress);
    Random random(1);
    shapes.beginObject("Trunk", barkColor);
    shapes.addLathe({0, -0.4, 0}, 8.4, {0.22, 0.14, 0.09, 0.02}, 7);
    shapes.beginObject("Needles", {0.07f, 0.24f, 0.11f});
    constexpr int branchCount = 220;
    for (int branch = 0; branch < branchCount; ++branch) {
        const double fraction = double(branch) / branchCount;
        const double angle = 2.399963 * branch;
        const DVec3 outward(std::cos(angle), 0, std::sin(angle));
        const double length = (2.1 - 1.8 * fraction) * random.uniformFloat(0.8f, 1.1f);
        const DVec3 base(0, 1.9 + 6.4 * fraction, 0);
        const DVec3 tip = base + length * (outward - DVec3(0, 0.5, 0));
        const DVec3 middle = glm::mix(base, tip, 0.65) - DVec3(0, 0.08 * length, 0);
        for (const double side : {-0.22, 0.22})
            shapes.addFace({base, middle + side * length * DVec3(-outward.z, 0, outward.x), tip});
    }
    return finishForestMesh(std::move(shapes), "Spruce");
}

Mesh generateBroadleaf(std::string name, Vec3 leafColor, DVec3 crownRadii, Progress& progress)
{
    ShapeBuilder shapes(defaultDetail, progress);
    Random random(2);
    shapes.beginObject("Trunk", barkColor);
    shapes.addLathe({0, -0.4, 0}, 5, {0.32, 0.2, 0.16, 0.06}, 7);
    shapes.beginObject("Leaves", leafColor);
    for (int cluster = 0; cluster < 20; ++cluster) {
        const DVec3 center = DVec3(0, 2.8 + crownRadii.y, 0) + crownRadii * DVec3(random.sampleUnitSphere());
        for (int leaf = 0; leaf < 50; ++leaf) {
            const DVec3 position = center + 0.7 * DVec3(random.sampleUnitSphere());
            const auto sampleVertex = [&] { return position + 0.4 * DVec3(random.sampleUnitSphere()); };
            shapes.addFace({sampleVertex(), sampleVertex(), sampleVertex()});
        }
    }
    return finishForestMesh(std::move(shapes), std::move(name));
}

Mesh generateLog(Progress& progress)
{
    ShapeBuilder shapes(defaultDetail, progress);
    shapes.beginObject("", barkColor);
    shapes.addLathe({0, 0, 0}, 12, {0.36, 0.28, 0.24, 0.14}, 8);
    return finishForestMesh(std::move(shapes), "Log");
}

double computeGroundHeight(double x, double z)
{
    return 2.5 * std::sin(x / 17) * std::cos(z / 23);
}

Mesh generateGround(double width, Progress& progress)
{
    ShapeBuilder shapes(defaultDetail, progress);
    shapes.beginObject("", {0.25f, 0.28f, 0.13f});
    const int segmentCount = static_cast<int>(width / 4) + 2;
    shapes.addParametricSurface(segmentCount, segmentCount, [&](double u, double v) {
        const glm::dvec2 point = width * (glm::dvec2(u, v) - 0.5);
        return DVec3(point.x, computeGroundHeight(point.x, point.y), point.y);
    });
    return finishForestMesh(std::move(shapes), "Ground");
}

} // namespace

Mesh generateForest(int detail, Progress& progress)
{
    const int instanceCount = static_cast<int>(std::ldexp(320, detail - defaultDetail));
    const double width = 5 * std::sqrt(instanceCount);
    const Mesh ground = generateGround(width + 8, progress);
    const Mesh log = generateLog(progress);
    const std::array trees{generateSpruce(progress),
                           generateBroadleaf("Oak", {0.2f, 0.36f, 0.08f}, {1.8, 1.3, 1.8}, progress),
                           generateBroadleaf("Poplar", {0.62f, 0.4f, 0.07f}, {0.7, 2.4, 0.7}, progress)};

    Random random(3);
    std::vector<MeshInstance> instances{{&ground, glm::dmat4(1), ground.name}};
    for (int index = 1; index < instanceCount; ++index) {
        const DVec3 point = width * DVec3(random.samplePoint({Vec3(-0.5f), Vec3(0.5f)}));
        const bool isLog = index % 16 == 0;
        glm::dmat4 transform =
            glm::translate(glm::dmat4(1), {point.x, computeGroundHeight(point.x, point.z), point.z});
        transform = glm::rotate(transform, 2 * std::numbers::pi * random.nextFloat(), {0, 1, 0});
        // A leaning log is the case in which a world-space AABB is mostly empty.
        transform = glm::rotate(transform, isLog ? 1.2 : 0.08 * random.nextFloat(), {1, 0, 0});
        const double girth = random.uniformFloat(0.75f, 1.2f);
        const Mesh& mesh = isLog ? log : trees[std::array{0, 0, 0, 1, 1, 2}[random.uniformInt(6)]];
        instances.push_back({&mesh, glm::scale(transform, {girth, random.uniformFloat(0.7f, 1.3f), girth}),
                             std::format("{} {}", mesh.name, index)});
    }
    Mesh forest = composeInstances(instances, progress);
    forest.viewpoints = {{{0.62 * width, 0.36 * width + 8, 0.95 * width}, {0, -0.05 * width, 0}, 36}};
    return forest;
}

} // namespace raygrove::inline scene
