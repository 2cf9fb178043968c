#include "core/scene/remesh.h"

#include "core/scene/attribute_transfer.h"
#include "core/scene/mesh_builder.h"
#include "core/scene/topology.h"

#include <OpenMesh/Core/Mesh/TriMesh_ArrayKernelT.hh>
#include <OpenMesh/Tools/Decimater/DecimaterT.hh>
#include <OpenMesh/Tools/Decimater/ModQuadricT.hh>
#include <OpenMesh/Tools/Subdivider/Uniform/LoopT.hh>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

namespace raygrove::inline scene {
namespace {

using HalfEdgeKernel = OpenMesh::TriMesh_ArrayKernelT<OpenMesh::DefaultTraitsDouble>;

/// Adds progress and cancellation to OpenMesh's algorithms, which are not interruptible, by shadowing the
/// member functions that they call on their mesh type.
class HalfEdgeMesh : public HalfEdgeKernel {
public:
    HalfEdgeMesh(const Mesh& source, Progress& progress)
        : m_source(source), m_progress(progress), m_weldMap(computeWeldMap(source, progress))
    {
        static std::once_flag disableLogFlag;
        std::call_once(disableLogFlag, [] { omerr().disable(); });
        add_property(m_sourceFace);
        for (uint32_t vertex = 0; source.attributes && vertex < source.positions.size(); ++vertex)
            m_vertexBlends.push_back({{vertex}});
        for (const Vec3& position : source.positions)
            add_vertex({position.x, position.y, position.z});
        for (uint32_t index = 0; index < source.triangleCount(); ++index) {
            progress.throwIfCancelled();
            const auto getVertexHandle = [&](int cornerIndex) {
                return VertexHandle(m_weldMap[source.triangles[index][cornerIndex]]);
            };
            const bool isNondegenerate = getVertexHandle(0) != getVertexHandle(1) &&
                                         getVertexHandle(1) != getVertexHandle(2) &&
                                         getVertexHandle(2) != getVertexHandle(0);
            if (const FaceHandle face =
                    isNondegenerate
                        ? FaceHandle(add_face(getVertexHandle(0), getVertexHandle(1), getVertexHandle(2)))
                        : FaceHandle();
                face.is_valid())
                property(m_sourceFace, face) = index;
            else
                m_passthroughFaces.push_back(index);
        }
    }

    const Point& point(VertexHandle vertex) const
    {
        m_progress.throwIfCancelled();
        return HalfEdgeKernel::point(vertex);
    }

    FaceHandle new_face()
    {
        advanceProgress();
        return HalfEdgeKernel::new_face();
    }

    void collapse(HalfedgeHandle edge)
    {
        advanceProgress();
        HalfEdgeKernel::collapse(edge);
    }

    /// A subdivision level appends three faces per original face, in order, without copying properties.
    void propagateSourceFaces()
    {
        const int oldFaceCount = n_faces() / 4;
        for (int face = oldFaceCount; face < 4 * oldFaceCount; ++face)
            property(m_sourceFace, FaceHandle(face)) =
                property(m_sourceFace, FaceHandle((face - oldFaceCount) / 3));
    }

    /// A subdivision level appends one vertex per edge, whose only older neighbors are that edge's endpoints.
    void propagateVertexBlends()
    {
        const int oldVertexCount = m_vertexBlends.size();
        for (size_t vertex = oldVertexCount; m_source.attributes && vertex < n_vertices(); ++vertex) {
            std::optional<VertexBlend> blend;
            for (const VertexHandle neighbor : vv_range(VertexHandle(vertex)))
                if (const int index = neighbor.idx(); index < oldVertexCount)
                    blend =
                        computeMidpointBlend(blend.value_or(m_vertexBlends[index]), m_vertexBlends[index]);
            m_vertexBlends.push_back(blend.value_or(VertexBlend()));
        }
    }

    size_t passthroughCount() const { return m_passthroughFaces.size(); }

    /// Sorts the faces by source face index, which keeps each face in its object's range.
    Mesh toMesh() const
    {
        MeshBuilder builder;
        std::vector<OutputFace> outputFaces;
        std::vector<uint32_t> kernelVertices; // Indexed by output vertex.
        const auto addVertex = [&](DVec3 position, uint32_t kernelVertex) {
            builder.positions.push_back(position + m_source.offset);
            kernelVertices.push_back(kernelVertex);
            return static_cast<uint32_t>(builder.positions.size() - 1);
        };
        std::vector<uint32_t> vertexRemap(n_vertices(), UINT32_MAX);
        for (const FaceHandle face : faces()) {
            auto* outputIndex =
                outputFaces.emplace_back(property(m_sourceFace, face), std::array<uint32_t, 3>())
                    .second.data();
            for (const VertexHandle vertex : fv_range(face)) {
                uint32_t& remappedIndex = vertexRemap[vertex.idx()];
                *outputIndex++ = remappedIndex =
                    remappedIndex < UINT32_MAX
                        ? remappedIndex
                        : addVertex({point(vertex)[0], point(vertex)[1], point(vertex)[2]}, vertex.idx());
            }
        }
        for (const uint32_t index : m_passthroughFaces) {
            for (uint32_t& vertex : outputFaces.emplace_back(index, m_source.triangles[index]).second)
                vertex = addVertex(m_source.positions[vertex], m_weldMap[vertex]);
        }
        std::ranges::sort(outputFaces);
        auto object = m_source.objects.begin();
        for (const auto& [sourceFace, vertexIndices] : outputFaces) {
            for (; object != m_source.objects.end() && object->firstTriangle <= sourceFace; ++object)
                builder.beginObject(object->name, object->material);
            builder.addFace(vertexIndices);
        }

        Mesh mesh = std::move(builder).build(m_progress);
        std::tie(mesh.name, mesh.up, mesh.isLeftHanded, mesh.viewpoints, mesh.planar) =
            std::tie(m_source.name, m_source.up, m_source.isLeftHanded, m_source.viewpoints, m_source.planar);
        mesh.hasDeclaredUpAxis = m_source.hasDeclaredUpAxis;
        if (m_source.attributes)
            mesh.attributes = shareAttributes(transferAttributes(outputFaces, kernelVertices));
        if (!getShadingNormals(m_source).empty())
            computeSmoothNormals(mesh, m_progress);
        return mesh;
    }

    double expectedStepCount = 1; ///< Expected number of new faces or edge collapses.

private:
    /// The index of the source triangle, and the output vertex indices.
    using OutputFace = std::pair<uint32_t, std::array<uint32_t, 3>>;

    CornerAttributes transferAttributes(std::span<const OutputFace> faces,
                                        std::span<const uint32_t> kernelVertices) const
    {
        AttributeTransfer transfer(m_source, m_weldMap);
        for (const auto& [sourceFace, vertexIndices] : faces) {
            m_progress.throwIfCancelled();
            for (const uint32_t vertex : vertexIndices)
                transfer.appendCorner(sourceFace, m_vertexBlends[kernelVertices[vertex]]);
        }
        return std::move(transfer).build();
    }

    void advanceProgress()
    {
        if (++m_stepCount % 1024 == 0)
            m_progress.advance(1024 / expectedStepCount);
    }

    const Mesh& m_source;
    Progress& m_progress;
    std::vector<uint32_t> m_weldMap;
    std::vector<VertexBlend> m_vertexBlends; ///< One per vertex; empty if `m_source` has no attributes.
    OpenMesh::FPropHandleT<uint32_t> m_sourceFace;
    std::vector<uint32_t> m_passthroughFaces;
    size_t m_stepCount = 0;
};

} // namespace

Mesh subdivideMesh(const Mesh& mesh, int levelCount, Progress& progress)
{
    mesh.requireFlattened();
    checkTriangleCount(mesh.triangleCount() * std::pow(4.0, levelCount));
    HalfEdgeMesh halfEdgeMesh(mesh, progress);
    halfEdgeMesh.expectedStepCount = halfEdgeMesh.n_faces() * std::pow(4.0, levelCount);
    unsigned maxValence = 0;
    for (const auto vertex : halfEdgeMesh.vertices())
        maxValence = std::max(maxValence, halfEdgeMesh.valence(vertex));
    OpenMesh::Subdivider::Uniform::LoopT<HalfEdgeMesh> subdivider;
    subdivider.init_weights(maxValence + 8); // The default weight table ends at valence 50.
    for (int level = 0; level < levelCount; ++level) {
        subdivider(halfEdgeMesh, 1);
        halfEdgeMesh.propagateSourceFaces();
        halfEdgeMesh.propagateVertexBlends();
    }
    return halfEdgeMesh.toMesh();
}

Mesh decimateMesh(const Mesh& mesh, double targetRatio, Progress& progress)
{
    mesh.requireFlattened();
    HalfEdgeMesh halfEdgeMesh(mesh, progress);
    const double targetFaceCount =
        std::max(targetRatio * mesh.triangleCount() - halfEdgeMesh.passthroughCount(), 1.0);
    halfEdgeMesh.expectedStepCount = std::max((halfEdgeMesh.n_faces() - targetFaceCount) / 2, 1.0);
    OpenMesh::Decimater::DecimaterT<HalfEdgeMesh> decimater(halfEdgeMesh);
    OpenMesh::Decimater::ModQuadricT<HalfEdgeMesh>::Handle quadrics;
    decimater.add(quadrics);
    decimater.module(quadrics).unset_max_err();
    decimater.initialize();
    decimater.decimate_to_faces(0, static_cast<size_t>(targetFaceCount));
    return halfEdgeMesh.toMesh();
}

} // namespace raygrove::inline scene
