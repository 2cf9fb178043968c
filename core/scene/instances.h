// The instances of a scene: shared meshes, each with a transform.
#pragma once

#include "core/base/progress.h"
#include "core/geometry/ray.h"
#include "core/scene/mesh.h"

namespace raygrove::inline scene {

inline constexpr int maxInstanceCount = 5'000'000;
/// The triangles of all instances together. A triangle index has 32 bits.
inline constexpr size_t maxInstancedTriangleCount = 4'000'000'000;

/// Throw Error if `count` exceeds `maxInstanceCount` or `maxInstancedTriangleCount`, respectively.
void checkInstanceCount(double count);
void checkInstancedTriangleCount(double count);

/// The inverse of an instance's transform in single precision. Every traversal and the brute-force reference
/// use it, so they test identical rays.
struct WorldToObject {
    glm::mat3 linear{1};
    Vec3 objectOrigin{0}; ///< In world space.

    Vec3 transformPoint(Vec3 point) const { return linear * (point - objectOrigin); }
    /// The direction is not normalized, so a hit has the same t in both spaces.
    Ray transformRay(const Ray& ray) const
    {
        return {transformPoint(ray.origin), ray.tMin, linear * ray.direction, ray.tMax};
    }
};

/// Object space is that of the prototype's `Mesh::positions`, and world space that of the scene's.
struct Instance {
    uint32_t prototype = 0;
    uint32_t firstTriangle = 0;  ///< The index of its first triangle in the flattened scene.
    uint32_t firstFileIndex = 0; ///< Differs from `firstTriangle` if other instances were filtered out.
    glm::dmat4 objectToWorld{1};
    std::string name;

    /// A mirrored instance swaps vertices 1 and 2 of each triangle, which restores the winding order.
    bool isMirrored() const { return glm::determinant(glm::dmat3(objectToWorld)) < 0; }
    Vec3 transformPoint(Vec3 point) const { return objectToWorld * glm::dvec4(point, 1); }
    /// Returns the world-space AABB of the corners of the object-space `box`.
    Aabb transformBounds(const Aabb& box) const;
    WorldToObject computeWorldToObject() const;

    /// Returns the factor by which a round trip through object space amplifies relative errors (Skeel's
    /// condition number). It is at most 3 without shear, and infinite if the transform has no usable inverse.
    double computeConditionNumber() const;
    /// Bounds the world-space error of a point of the object-space `box`, after `computeWorldToObject()`.
    float computeTransformError(const Aabb& box) const;
    /// Returns the factors by which the transform scales areas perpendicular to the object's x, y and z.
    DVec3 computeAreaScales() const;
};

/// An instance with a larger condition number gets a transformed copy of its prototype.
inline constexpr double maxConditionNumber = 1024;

struct Instancing {
    /// Flattened meshes without instances of their own.
    std::vector<std::shared_ptr<const Mesh>> prototypes;
    /// Not empty. Their triangle ranges are consecutive.
    std::vector<Instance> instances;

    bool isOfObjects = false; ///< True if makeObjectInstances() made it.

    const Mesh& getPrototype(const Instance& instance) const { return *prototypes[instance.prototype]; }
    uint32_t triangleCount() const;
    /// Returns the instance that contains the flattened scene's `triangle`.
    const Instance& findInstance(uint32_t triangle) const;
    /// Sets the triangle range of `instance`, and appends it.
    void addInstance(Instance instance);

    /// Returns the AABB of the triangles of all instances.
    Aabb computeBounds() const;
    /// Exact unless an instance is scaled unevenly, whose area is estimated from a sample of its normals.
    double computeArea() const;
    size_t byteCount() const;
};

/// Returns the index of an instance, followed by its name if it has one.
Text describeInstance(const Instancing& instancing, uint32_t index);

/// Returns an untransformed instance for each object of the flattened `mesh`.
std::shared_ptr<const Instancing> makeObjectInstances(const Mesh& mesh, const Progress& progress);

} // namespace raygrove::inline scene
