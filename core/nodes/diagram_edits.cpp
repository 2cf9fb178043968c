#include "core/nodes/diagram_edits.h"

#include "core/figure/diagrams/planar_triangles.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {
namespace {

struct EventTranslator {
    ParameterEdit operator()(const events::NodeSelected& event) const
    {
        QJsonObject parameters{
            {"node", QString::fromStdString(formatNodePath(getNodePath(*event.tree, event.node)))}};
        if (event.clearsRay)
            parameters["has_ray"] = false;
        return {"selection", parameters, event.tree};
    }

    ParameterEdit operator()(const events::RayCast& event) const
    {
        QJsonObject parameters = serializeRay({}, {});
        parameters["origin"] = toJson(event.origin);
        parameters["direction"] = toJson(event.direction);
        return {"selection", parameters, event.tree};
    }

    ParameterEdit operator()(const events::RayMoved& event) const
    {
        QJsonObject parameters{{"direction", toJson(event.direction)}};
        if (event.origin)
            parameters["origin"] = toJson(*event.origin);
        if (event.owner == events::RayOwner::SlabTest)
            return {"slab_test", parameters};
        parameters["tmax"] = QJsonValue(); // It was in units of the previous direction's length.
        return {"selection", parameters};
    }

    ParameterEdit operator()(const events::SplitPlaneMoved& event) const
    {
        return {"selection", {{"position", event.position}}};
    }

    ParameterEdit operator()(const events::DrawingEdited& event) const
    {
        return {"drawing", {{"triangles", formatDrawing(event.vertices)}}};
    }

    ParameterEdit operator()(const events::SlabBoxMoved& event) const
    {
        return {"slab_test", {{"corner", toJson(event.corners[0])}, {"opposite", toJson(event.corners[1])}}};
    }

    ParameterEdit operator()(const events::QueryCenterMoved& event) const
    {
        return {"range_query", {{"centre", toJson(event.center)}}};
    }

    ParameterEdit operator()(const events::SensorMoved& event) const
    {
        return {"lidar", {{"centred", false}, {"position", toJson(event.position)}}};
    }

    ParameterEdit operator()(const events::InsetMoved& event) const
    {
        return {"inset", {{"x", event.center.x}, {"y", event.center.y}}};
    }

    ParameterEdit operator()(const events::AnnotationMoved& event) const
    {
        const QString prefix = event.isTip ? "tip_" : "";
        return {"annotation", {{prefix + 'x', event.position.x}, {prefix + 'y', event.position.y}}};
    }
};

} // namespace

ParameterEdit makeParameterEdit(const DiagramEvent& event)
{
    return std::visit(EventTranslator(), event);
}

} // namespace raygrove::inline nodes
