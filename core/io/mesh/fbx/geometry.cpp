#include "core/io/mesh/fbx/geometry.h"

#include "core/base/number_parsing.h"
#include "core/scene/polygon_holes.h"
#include "core/scene/skinning.h"

#include <glm/gtc/type_ptr.hpp>

#include <optional>

namespace raygrove::inline io {
namespace {

class FbxGeometryReader {
public:
    FbxGeometryReader(FbxDocument& document, FbxTransforms& transforms, const FbxObject& geometry,
                      const FbxObject& model, const Progress& progress)
        : m_document(document), m_transforms(transforms), m_geometry(geometry), m_model(model),
          m_progress(progress)
    {
    }

    MeshBuilder read(std::span<const Material> materials) &&
    {
        m_builder.positions = readVectors(*m_geometry.record);
        applyBlendShapes();
        for (const FbxObject* deformer : m_geometry.getSources("Deformer")) {
            if (deformer->subclass == "Skin")
                applySkin(*deformer);
            else if (deformer->subclass != "BlendShape")
                m_builder.importNotes.add(ImportNoteKind::IgnoredFeatures, 1,
                                          makeExcerpt(deformer->subclass));
        }
        readPolygons(materials);
        if (m_builder.triangleCount() == 0 && m_builder.importNotes.entries().empty())
            m_builder.importNotes.add(ImportNoteKind::Points, m_builder.positions.size());
        return std::move(m_builder);
    }

private:
    std::vector<DVec3> readVectors(const FbxRecord& record)
    {
        const std::vector<double> numbers = m_document.readArray(record, "Vertices");
        if (numbers.size() % 3 != 0)
            m_document.throwError(record,
                                  parse_errors::formatValueCountNotMultiple("Vertices", numbers.size(), 3));
        return groupCoordinates(numbers);
    }

    size_t validateIndex(const FbxRecord& record, double index) const
    try {
        return parse_errors::validateIndex(index, m_builder.positions.size());
    } catch (const Error& error) {
        m_document.throwError(record, error.message());
    }

    void addShapeOffsets(const FbxRecord& shape, double weight)
    {
        if (weight != 0)
            for (const auto& [index, offset] :
                 std::views::zip(m_document.readArray(shape, "Indexes"), readVectors(shape)))
                m_builder.positions[validateIndex(shape, index)] += weight * offset;
    }

    /// A channel interpolates between its shapes, each of which is reached at a percentage in "FullWeights".
    void applyChannel(const FbxObject& channel)
    {
        const double percentage = channel.properties.getNumber(
            "DeformPercent", parseNumber(m_document.readText(*channel.record, "DeformPercent")).value_or(0));
        const auto shapes = channel.getSources("Geometry") | std::ranges::to<std::vector>();
        if (percentage == 0 || shapes.empty())
            return;
        std::vector<double> keys = m_document.readArray(*channel.record, "FullWeights");
        keys.resize(shapes.size(), 100);
        size_t upper = 0;
        while (upper + 1 < keys.size() && keys[upper] < percentage)
            ++upper;
        const double lowerKey = upper > 0 ? keys[upper - 1] : 0;
        const double fraction =
            keys[upper] == lowerKey ? 1 : (percentage - lowerKey) / (keys[upper] - lowerKey);
        addShapeOffsets(*shapes[upper]->record, fraction);
        if (upper > 0)
            addShapeOffsets(*shapes[upper - 1]->record, 1 - fraction);
    }

    void applyBlendShapes()
    {
        for (const FbxObject* deformer : m_geometry.getSources("Deformer"))
            if (deformer->subclass == "BlendShape")
                for (const FbxObject* channel : deformer->getSources("Deformer"))
                    applyChannel(*channel);
        // In version 6, the shapes are nested, and each weight is a property of the model.
        for (const FbxRecord& shape : m_geometry.record->getChildren("Shape"))
            if (const std::vector<FbxValue> values = m_document.readValues(shape); !values.empty())
                addShapeOffsets(shape, m_model.properties.getNumber(values.front().text, 0) / 100);
    }

    void applySkin(const FbxObject& skin)
    {
        const glm::dmat4 geometryToWorld = m_transforms.getGeometryTransform(m_model);
        if (glm::determinant(geometryToWorld) == 0)
            return;
        if (const std::string type = m_document.readText(*skin.record, "SkinningType");
            type == "DualQuaternion" || type == "Blend")
            m_builder.importNotes.add(ImportNoteKind::IgnoredFeatures, 1,
                                      Text::tr("dual quaternion skinning"));
        SkinAccumulator accumulator(m_builder.positions);
        for (const FbxObject* cluster : skin.getSources("Deformer")) {
            auto joints = cluster->getSources("Model");
            const std::vector<double> geometryToJoint = m_document.readArray(*cluster->record, "Transform");
            if (joints.empty() || geometryToJoint.size() != 16) {
                m_builder.importNotes.add(ImportNoteKind::IgnoredFeatures, 1,
                                          Text::tr("skin with missing joints"));
                continue;
            }
            const glm::dmat4 transform = glm::inverse(geometryToWorld) *
                                         m_transforms.getWorldTransform(*joints.front()) *
                                         glm::make_mat4(geometryToJoint.data());
            for (const auto& [index, weight] :
                 std::views::zip(m_document.readArray(*cluster->record, "Indexes"),
                                 m_document.readArray(*cluster->record, "Weights")))
                if (index >= 0 &&
                    index < m_builder.positions.size()) // Exporters leave weights of deleted vertices.
                    accumulator.addInfluence(static_cast<size_t>(index), transform, weight);
        }
        accumulator.applyInfluences();
    }

    /// Returns a value per polygon, or a single value for all.
    std::vector<double> readPolygonLayer(std::string_view layerName, std::string_view arrayName)
    {
        const FbxRecord* layer = m_geometry.record->findChild(layerName);
        std::vector<double> values = layer ? m_document.readArray(*layer, arrayName) : std::vector<double>();
        if (!layer || values.empty() || m_document.readText(*layer, "MappingInformationType") != "ByPolygon")
            values.resize(1);
        return values;
    }

    void readPolygons(std::span<const Material> materials)
    {
        const std::vector<double> materialIndices = readPolygonLayer("LayerElementMaterial", "Materials");
        const std::vector<double> holeFlags = readPolygonLayer("LayerElementHole", "Hole");
        const std::vector<double> indices = m_document.readArray(*m_geometry.record, "PolygonVertexIndex");
        auto nextIndex = indices.begin();
        // The last index of a polygon is stored as its bitwise complement.
        const auto readContour = [&](Contour& contour) {
            contour.clear();
            for (bool isLast = false; !isLast && nextIndex != indices.end(); ++nextIndex) {
                isLast = *nextIndex < 0;
                contour.push_back(validateIndex(*m_geometry.record, isLast ? -*nextIndex - 1 : *nextIndex));
            }
        };
        Contour outline;
        std::optional<double> currentMaterial;
        for (size_t polygon = 0; nextIndex != indices.end();) {
            m_progress.throwIfCancelled();
            if (const double material = materialIndices[std::min(polygon, materialIndices.size() - 1)];
                std::exchange(currentMaterial, material) != material)
                m_builder.beginObject({}, material >= 0 && material < materials.size()
                                              ? materials[static_cast<size_t>(material)]
                                              : Material());
            readContour(outline);
            std::vector<Contour> holes;
            for (++polygon; polygon < holeFlags.size() && holeFlags[polygon] != 0; ++polygon)
                readContour(holes.emplace_back());
            if (!holes.empty())
                outline = bridgeHoles(std::move(outline), std::move(holes), m_builder.positions, m_progress);
            m_builder.addFace(outline);
        }
    }

    FbxDocument& m_document;
    FbxTransforms& m_transforms;
    const FbxObject& m_geometry;
    const FbxObject& m_model;
    const Progress& m_progress;
    MeshBuilder m_builder;
};

} // namespace

MeshBuilder readFbxGeometry(FbxDocument& document, FbxTransforms& transforms, const FbxObject& geometry,
                            const FbxObject& model, std::span<const Material> materials,
                            const Progress& progress)
{
    return FbxGeometryReader(document, transforms, geometry, model, progress).read(materials);
}

} // namespace raygrove::inline io
