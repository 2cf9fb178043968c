// Test helpers for building trees and tracing rays.
#pragma once

#include "core/trace/trace.h"
#include "tests/support/meshes.h"

#include <QTest>

namespace raygrove {

inline std::shared_ptr<const Tree> buildTestTree(const SharedMesh& mesh, std::string_view builder,
                                                 const BuildSettings& settings = {})
{
    Progress progress;
    return std::make_shared<const Tree>(buildTree(mesh, builder, settings, progress));
}

/// The builders whose nodes reference triangles directly.
inline std::vector<std::string> getSingleLevelBuilderNames()
{
    std::vector<std::string> names = getBuilderNames();
    std::erase(names, TwoLevelBvh::traits.key);
    return names;
}

/// Adds the column "builder", with a row for each of `builders`.
inline void addBuilderRows(const std::vector<std::string>& builders = getSingleLevelBuilderNames())
{
    QTest::addColumn<std::string>("builder");
    for (const std::string& builder : builders)
        QTest::newRow(builder.c_str()) << builder;
}

inline std::vector<std::string> getHierarchyBuilderNames()
{
    std::vector<std::string> names = getSingleLevelBuilderNames();
    std::erase(names, BruteForce::traits.key);
    return names;
}

/// Adds the columns "mesh" and "builder", with a row for each combination.
inline void addPathologicalMeshRows(uint32_t triangleCount,
                                    const std::vector<std::string>& builders = getSingleLevelBuilderNames())
{
    QTest::addColumn<SharedMesh>("mesh");
    QTest::addColumn<std::string>("builder");
    for (const auto& [meshName, mesh] : makePathologicalMeshes(triangleCount))
        for (const std::string& builder : builders)
            QTest::addRow("%s, %s", meshName, builder.c_str()) << mesh << builder;
}

inline Tree importTestTree(const SharedMesh& mesh, Accelerator accelerator)
{
    return Tree::fromImport({mesh, std::move(accelerator)}, {"tree.json"}, CoordinateTolerance(DVec3(0), 0),
                            Progress());
}

inline std::vector<Hit> traceRays(const Tree& tree, std::span<const Ray> rays,
                                  Query query = Query::ClosestHit)
{
    std::vector<Hit> hits(rays.size());
    intersectRays(tree, query, rays, hits, Progress());
    return hits;
}

inline TraversalStats computeTraversalStats(const Tree& tree, const Ray& ray,
                                            const TraversalOptions& options = {},
                                            Query query = Query::ClosestHit)
{
    Hit hit;
    TraversalStats stats;
    traceWithStats(tree, query, options, {&ray, 1}, {&hit, 1}, {&stats, 1}, Progress());
    return stats;
}

} // namespace raygrove
