#include "core/scene/samples/room.h"

#include "core/geometry/random.h"

#include <glm/gtx/rotate_vector.hpp>

namespace raygrove::inline scene {
namespace {

constexpr Vec3 oakColor{0.45f, 0.26f, 0.12f};
constexpr Vec3 walnutColor{0.2f, 0.11f, 0.06f};
constexpr Vec3 creamColor{0.8f, 0.76f, 0.66f};
constexpr Vec3 tealColor{0.08f, 0.3f, 0.33f};
constexpr Vec3 rustColor{0.58f, 0.17f, 0.08f};
constexpr Vec3 brassColor{0.75f, 0.52f, 0.14f};

void addFloorAndWalls(ShapeBuilder& shapes)
{
    shapes.beginObject("Floor", {0.4f, 0.31f, 0.22f});
    shapes.addBox({0, -0.05, 0}, {6, 0.1, 4.4});
    shapes.beginObject("Walls", {0.66f, 0.66f, 0.63f});
    shapes.addBox({0, 1.2, -2.25}, {6, 2.6, 0.1});
    shapes.addBox({-3.05, 1.2, -0.05}, {0.1, 2.6, 4.5});
    shapes.beginObject("Rug", {0.16f, 0.2f, 0.28f});
    shapes.addBox({0.7, 0.01, 0.5}, {3, 0.02, 2.3}, 0.2);
    shapes.beginObject("Picture", walnutColor);
    shapes.addBox({-2.98, 1.6, 0.5}, {0.04, 0.8, 1.3});
    shapes.beginObject("Picture", brassColor);
    shapes.addBox({-2.96, 1.6, 0.5}, {0.02, 0.66, 1.16});
}

void addChair(ShapeBuilder& shapes, DVec3 basePosition, double angle)
{
    const auto toWorld = [&](DVec3 localPosition) {
        return basePosition + glm::rotateY(localPosition, angle);
    };
    shapes.beginObject("Chairs", walnutColor);
    shapes.addBox(toWorld({0, 0.45, 0}), {0.44, 0.04, 0.44}, angle);
    shapes.addBox(toWorld({0, 0.92, -0.2}), {0.44, 0.08, 0.04}, angle);
    for (const double x : {-0.18, 0.18})
        for (const double z : {-0.18, 0.18})
            shapes.addLathe(toWorld({x, 0, z}), 0.44, {0.014, 0.02, 0.026, 0.018}, 8);
    for (const double x : {-0.18, -0.06, 0.06, 0.18})
        shapes.addLathe(toWorld({x, 0.46, -0.2}), 0.44, {0.01, 0.017, 0.01}, 8);
}

void addTable(ShapeBuilder& shapes)
{
    shapes.beginObject("Table", oakColor);
    shapes.addBox({0.7, 0.74, 0.5}, {1.7, 0.05, 0.95});
    for (const double x : {-0.03, 1.43})
        for (const double z : {0.14, 0.86})
            shapes.addLathe({x, 0, z}, 0.72, {0.025, 0.03, 0.055, 0.028, 0.06, 0.04}, 18);
    addChair(shapes, {0.3, 0, -0.2}, 0.1);
    addChair(shapes, {1.15, 0, -0.25}, -0.25);
    addChair(shapes, {1.95, 0, 0.6}, -1.2);
    shapes.beginObject("Sculpture", brassColor);
    shapes.addTorusKnot({1.05, 1.03, 0.5}, 0.55, 2, 3, 28);
    shapes.beginObject("Bowl", creamColor);
    shapes.addLathe({0.25, 0.765, 0.55}, 0.1, {0.07, 0.16, 0.2, 0.22}, 28);
    shapes.beginObject("Fruit", rustColor);
    for (const DVec3 center : {DVec3(0.18, 0.86, 0.5), DVec3(0.32, 0.86, 0.52), DVec3(0.24, 0.86, 0.64)})
        shapes.addEllipsoid(center, DVec3(0.068), 7);
}

void addBookcase(ShapeBuilder& shapes)
{
    shapes.beginObject("Bookcase", oakColor);
    for (const double x : {0.4, 2.4})
        shapes.addBox({x, 1, -2.02}, {0.05, 2, 0.34});
    for (int shelf = 0; shelf < 5; ++shelf)
        shapes.addBox({1.4, 0.1 + 0.465 * shelf, -2.02}, {1.95, 0.04, 0.32});
    Random random(7);
    for (int shelf = 0; shelf < 4; ++shelf) {
        const double shelfHeight = 0.12 + 0.465 * shelf;
        double x = shelf % 2 ? 1.1 : 0.45;
        for (int book = 0; book < 18; ++book) {
            const DVec3 size{random.uniformFloat(0.04f, 0.085f), random.uniformFloat(0.24f, 0.36f), 0.22};
            shapes.beginObject("Books", std::array{tealColor, rustColor, creamColor, brassColor,
                                                   walnutColor}[random.uniformInt(5)]);
            shapes.addBox({x + size.x / 2, shelfHeight + size.y / 2, -2.0}, size);
            x += size.x + 0.004;
        }
        shapes.beginObject("Vases", shelf % 2 ? tealColor : creamColor);
        shapes.addLathe({shelf % 2 ? 0.75 : 2.05, shelfHeight, -2.0}, 0.32, {0.05, 0.12, 0.1, 0.04, 0.06},
                        26);
    }
}

void addCornerFurniture(ShapeBuilder& shapes)
{
    shapes.beginObject("Sofa", tealColor);
    shapes.addBox({-2.5, 0.22, 0.5}, {0.85, 0.36, 1.9});
    shapes.addBox({-2.85, 0.55, 0.5}, {0.22, 0.7, 1.88});
    for (const double z : {-0.55, 1.55})
        shapes.addBox({-2.52, 0.33, z}, {0.92, 0.62, 0.2});
    shapes.beginObject("Cushions", creamColor);
    for (const double z : {-0.05, 1.05})
        shapes.addEllipsoid({-2.62, 0.62, z}, {0.12, 0.23, 0.28}, 12);
    shapes.beginObject("Lamp", brassColor);
    shapes.addLathe({-2.45, 0, -1.55}, 1.5, {0.2, 0.03, 0.02, 0.02, 0.04, 0.02, 0.02, 0.02, 0.02}, 30);
    shapes.beginObject("Lamp", creamColor);
    shapes.addLathe({-2.45, 1.45, -1.55}, 0.4, {0.32, 0.17}, 22);
    shapes.beginObject("Plant", rustColor);
    shapes.addLathe({-0.8, 0, -1.6}, 0.42, {0.16, 0.23, 0.25, 0.22}, 26);
    shapes.beginObject("Plant", {0.1f, 0.32f, 0.08f});
    for (int leaf = 0; leaf < 26; ++leaf) {
        const double tilt = 0.12 + 0.018 * leaf;
        shapes.addParametricSurface(
            shapes.scaleSegmentCount(18), shapes.scaleSegmentCount(4), [&](double u, double v) {
                const DVec3 localPosition{tilt * u * (0.3 + u), (1.75 - 1.2 * tilt) * u - 0.5 * u * u * u,
                                          (v - 0.5) * 0.5 * u * (1.02 - u)};
                return DVec3(-0.8, 0.35, -1.6) + glm::rotateY(localPosition, 2.4 * leaf);
            });
    }
}

} // namespace

Mesh generateRoom(int detail, Progress& progress)
{
    ShapeBuilder shapes(detail, progress);
    addFloorAndWalls(shapes);
    addTable(shapes);
    addBookcase(shapes);
    addCornerFurniture(shapes);
    return std::move(shapes).build({{5.9, 4.3, 7.8}, {-0.1, 0.4, -0.1}, 29, {}, 1.5});
}

} // namespace raygrove::inline scene
