#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

QJsonObject serializeCamera(const Camera& camera)
{
    return {{"automatic", camera.automatic},   {"position", toJson(camera.position)},
            {"target", toJson(camera.target)}, {"fov", camera.fieldOfView},
            {"aspect", camera.aspectRatio},    {"orthographic", camera.orthographic}};
}

QString getUpAxisKey(UpAxis up)
{
    return up == UpAxis::Z ? "z" : "y";
}

QJsonObject serializeCamera(const Camera& camera, const Mesh& mesh)
{
    QJsonObject parameters = serializeCamera(camera);
    if (camera.up && camera.up != mesh.up)
        parameters["up"] = getUpAxisKey(*camera.up);
    return parameters;
}

NodeType declareCameraNode()
{
    NodeType type{
        .key = "camera",
        .label = Text::tr("Camera"),
        .help = Text::tr("The viewpoint and projection of views. Viewport navigation updates this node."),
        .category = &categories::input,
        .isInstant = true};
    const auto automatic =
        type.add(Parameter::makeBoolean(
                     "automatic", Text::tr("Automatic"),
                     Text::tr("Uses the file's camera, or the viewpoint that shows the most detail."), true)
                     .markAsNavigation());
    const auto position =
        type.add(Parameter::makeVector("position", Text::tr("Position"),
                                       Text::tr("In the coordinate system of the mesh file."), {0, 0, 1}, 0.1)
                     .hideOnNode()
                     .markAsNavigation()
                     .enableIfEqual(automatic, false));
    const auto target =
        type.add(Parameter::makeVector("target", Text::tr("Target"),
                                       Text::tr("The point that the camera looks at and orbits about."),
                                       {0, 0, 0}, 0.1)
                     .hideOnNode()
                     .markAsNavigation()
                     .enableIfEqual(automatic, false));
    const auto fieldOfView =
        type.add(Parameter::makeReal("fov", Text::tr("Field of view"),
                                     Text::tr("In degrees, along the shorter axis of the frame."),
                                     Camera().fieldOfView, 1, 150, 1)
                     .hideOnNode()
                     .markAsNavigation()
                     .enableIfEqual(automatic, false));
    const auto aspectRatio = type.add(
        Parameter::makeReal(
            "aspect", Text::tr("Frame aspect ratio"),
            Text::tr("The width of the frame over its height. A panel of any shape shows the whole frame."),
            1, 0.1, 10, 0.05)
            .hideOnNode()
            .markAsNavigation()
            .enableIfEqual(automatic, false));
    const auto orthographic =
        type.add(Parameter::makeBoolean("orthographic", Text::tr("Orthographic"),
                                        Text::tr("Parallel rays, with no perspective."), false)
                     .hideOnNode()
                     .markAsNavigation());
    const auto up = type.add(
        Parameter::makeChoice<std::optional<UpAxis>>(
            "up", Text::tr("Up"),
            Text::tr("The axis that points up. If the file declares none, an automatic camera estimates it."),
            {{std::nullopt, "auto", Text::tr("From file")},
             {UpAxis::Y, getUpAxisKey(UpAxis::Y), Text::fromLiteral("Y")},
             {UpAxis::Z, getUpAxisKey(UpAxis::Z), Text::fromLiteral("Z")}})
            .hideOnNode());
    const auto clipAxis = type.add(
        Parameter::makeChoice("section", Text::tr("Clipping plane"),
                              Text::tr("Clips the geometry on the camera's side of an axis-aligned plane."),
                              makeOptionalAxisChoices(Text::tr("No clipping")))
            .hideOnNode());
    const auto clipFraction =
        type.add(Parameter::makeReal("section_at", Text::tr("Clipping position"),
                                     Text::tr("A fraction of the mesh bounds along the axis, from 0 to 1."),
                                     0.5, 0, 1, 0.01)
                     .hideOnNode()
                     .enableIfNotEqual(clipAxis, std::nullopt));
    const auto cutaway = type.add(
        Parameter::makeChoice<Cutaway>(
            "cutaway", Text::tr("X-ray cutaway"),
            Text::tr("Hides the geometry between the camera and the subject: the selected tree node, or the "
                     "scene's detail."),
            {{Cutaway::Automatic, "auto", Text::tr("Automatic"),
              Text::tr("On while a closed interior is seen from outside with the top levels of its tree.")},
             {Cutaway::On, "on", Text::tr("On")},
             {Cutaway::Off, "off", Text::tr("Off")}})
            .hideOnNode());
    const auto cutawayDepth = type.add(
        Parameter::makeReal(
            "cutaway_depth", Text::tr("Cutaway depth"),
            Text::tr("The fraction of the triangles that is hidden on each side that faces the camera."),
            Camera().cutawayDepth, 0, 0.5, 0.01)
            .hideOnNode()
            .enableIfNotEqual(cutaway, Cutaway::Off));
    type.setCompute(sockets::makeOutput("camera", sockets::camera), [=](const NodeContext& context) {
        const Camera camera{context.get(automatic),   context.get(position),    context.get(target),
                            context.get(fieldOfView), context.get(aspectRatio), context.get(orthographic),
                            context.get(up),          context.get(clipAxis),    context.get(clipFraction),
                            context.get(cutaway),     context.get(cutawayDepth)};
        if (!camera.automatic && glm::distance(camera.position, camera.target) < 1e-30)
            throw Error(
                Text::tr(
                    "Parameters \"position\" and \"target\" are both (%1, %2, %3); expected distinct points.")
                    .arg(camera.position.x)
                    .arg(camera.position.y)
                    .arg(camera.position.z));
        return makeValue(camera);
    });
    return type;
}

} // namespace raygrove::inline nodes
