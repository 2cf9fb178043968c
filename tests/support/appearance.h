// Test images, and queries of a mesh's shading attributes at a point.
#pragma once

#include "core/scene/corner_attributes.h"
#include "core/scene/texture.h"

#include <QBuffer>
#include <QImage>
#include <QStringList>
#include <cmath>

namespace raygrove {

/// Returns an image whose quadrants are red and green at the top, and blue and white at the bottom.
inline QImage makeQuadrantImage(int size = 32)
{
    const std::array<QRgb, 4> colors{0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff};
    QImage image(size, size, QImage::Format_RGB32);
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x)
            image.setPixel(x, y, colors[2 * (2 * y / size) + 2 * x / size]);
    return image;
}

inline QByteArray encodeImage(const QImage& image, const char* format = "png")
{
    QBuffer buffer;
    if (!image.save(&buffer, format, 100))
        qFatal("cannot encode an image as %s", format);
    return buffer.data();
}

/// Returns the base color where the line through `point` along z first meets a triangle, in index order.
inline Vec3 sampleMeshColor(const Mesh& mesh, Vec2 point)
{
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        const Triangle triangle = mesh.getTriangle(index);
        const Vec3 barycentrics = glm::inverse(glm::mat3(Vec3(Vec2(triangle.a), 1), Vec3(Vec2(triangle.b), 1),
                                                         Vec3(Vec2(triangle.c), 1))) *
                                  Vec3(point, 1);
        if (glm::all(glm::greaterThan(barycentrics, Vec3(-1e-5f))))
            return computeBaseColor(mesh, mesh.getMaterial(index), index, barycentrics);
    }
    return Vec3(NAN);
}

/// Returns the initial of the nearest of red, green, blue, white and black ('k'), or '?' if none is near.
inline char classifyColor(Vec3 color)
{
    for (const auto& [initial, expected] : {std::pair{'r', Vec3(1, 0, 0)},
                                            {'g', Vec3(0, 1, 0)},
                                            {'b', Vec3(0, 0, 1)},
                                            {'w', Vec3(1)},
                                            {'k', Vec3(0)}})
        if (glm::distance(color, expected) < 0.1f)
            return initial;
    return '?';
}

/// Classifies the quadrant centers of the rectangle from (0, 0) to (2, 1), from the top left in reading
/// order.
inline QString classifyQuadrants(const Mesh& mesh)
{
    QString initials;
    for (const Vec2 point : {Vec2(0.5f, 0.75f), Vec2(1.5f, 0.75f), Vec2(0.5f, 0.25f), Vec2(1.5f, 0.25f)})
        initials += classifyColor(sampleMeshColor(mesh, point));
    return initials;
}

inline QString joinImportNotes(const ImportNotes& notes)
{
    QStringList messages;
    for (const Text& message : notes.messages())
        messages += QString::fromStdString(message.toEnglish());
    return messages.join('\n');
}

} // namespace raygrove
