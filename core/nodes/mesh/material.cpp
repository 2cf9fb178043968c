#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareMaterialNode()
{
    NodeType type{
        .key = "material",
        .label = Text::tr("Material"),
        .help = Text::tr("Assigns a diffuse, mirror or glass material to a mesh or to some of its objects."),
        .category = &categories::mesh};
    const auto input = type.add(sockets::makeInput("mesh", sockets::mesh));
    const auto surface = type.add(Parameter::makeChoice<SurfaceType>(
        "surface", Text::tr("Surface"),
        Text::tr("The scattering model, which determines the rays spawned at a hit."),
        {{SurfaceType::Diffuse, "diffuse", Text::tr("Diffuse"),
          Text::tr("A shadow ray, and a secondary ray in a random direction.")},
         {SurfaceType::Mirror, "mirror", Text::tr("Mirror"), Text::tr("One reflected ray.")},
         {SurfaceType::Glass, "glass", Text::tr("Glass"), Text::tr("A refracted or a reflected ray.")}}));
    const auto color =
        type.add(Parameter::makeColor("colour", Text::tr("Color"), Text::tr("Linear RGB."), DVec3(0.85)));
    const auto refractiveIndex =
        type.add(Parameter::makeReal("index", Text::tr("Refractive index"),
                                     Text::tr("1.33 for water, 1.5 for glass."), 1.5, 1, 4, 0.01)
                     .enableIfEqual(surface, SurfaceType::Glass));
    const auto objects = type.add(Parameter::makeOptionList(
        "objects", Text::tr("Objects"),
        Text::tr("The objects to assign the material to. An empty selection means all objects.")));
    type.setCompute(sockets::makeOutput("mesh", sockets::mesh), [=](const NodeContext& context) {
        Mesh mesh = *context.get(input);
        const QStringList objectNames = context.get(objects);
        const Material material{context.get(color), context.get(surface),
                                static_cast<float>(context.get(refractiveIndex))};
        if (mesh.objects.empty())
            mesh.objects.emplace_back();
        for (MeshObject& object : mesh.objects)
            if (objectNames.empty() || objectNames.contains(QString::fromStdString(object.name)) ||
                objectNames.contains(QString::fromUtf8(MeshObject::getBaseName(object.name))))
                object.material = material;
        return makeValue(std::move(mesh));
    });
    return type;
}

} // namespace raygrove::inline nodes
