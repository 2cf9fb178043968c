#include "core/nodes/registry.h"
#include "core/render/framing/automatic_camera.h"
#include "core/scene/motion.h"

namespace raygrove::inline nodes {

NodeType declareAnimateNode()
{
    NodeType type{.key = "animate",
                  .label = Text::tr("Animate"),
                  .help = Text::tr("Animates a mesh. An Update node evaluates any frame of the animation."),
                  .category = &categories::mesh};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    const auto kind = type.add(Parameter::makeChoice<MotionKind>(
        "kind", Text::tr("Motion"), Text::tr("The type of motion."),
        {{MotionKind::RigidObject, "part", Text::tr("Rigid object")},
         {MotionKind::Wave, "wave", Text::tr("Wave")},
         {MotionKind::Explosion, "explosion", Text::tr("Explosion")},
         {MotionKind::Instances, "instances", Text::tr("Instances"),
          Text::tr("Each instance drifts over the ground, so a two-level BVH updates only its TLAS.")}}));
    const auto object =
        type.add(Parameter::makeOption("part", Text::tr("Object"),
                                       Text::tr("The object that moves. Automatic is the last one."))
                     .enableIfEqual(kind, MotionKind::RigidObject));
    const auto amplitude = type.add(Parameter::makeReal(
        "amount", Text::tr("Amplitude"), Text::tr("The displacement, as a multiple of the mesh width."), 0.3,
        -10, 10, 0.01));
    const auto lastFrame =
        type.add(Parameter::makeInteger("frames", Text::tr("Frames"),
                                        Text::tr("The last frame of the timeline."), 24, 1, 1000)
                     .hideOnNode());
    type.setCompute(sockets::makeOutput("motion", sockets::motion), [=](const NodeContext& context) {
        Motion motion{context.get(mesh), context.get(kind), context.get(object).toStdString(),
                      static_cast<float>(context.get(amplitude)), context.get(lastFrame)};
        if (motion.kind == MotionKind::Wave || motion.kind == MotionKind::Instances)
            motion.up = resolveUpAxis(*motion.restMesh);
        motion.validate();
        return TypedValue(
            sockets::motion, std::make_shared<const Motion>(motion),
            (motion.lastFrame == 1 ? Text::tr("1 frame") : Text::tr("%1 frames")).arg(motion.lastFrame));
    });
    return type;
}

} // namespace raygrove::inline nodes
