#include "app/pipeline.h"
#include "core/io/ray_file.h"

#include <QFile>

namespace raygrove::inline app {

int runRaysCommand(const Options& options)
{
    Pipeline pipeline(options);
    const Socket mesh = pipeline.addMesh();
    const Builder& builder = getDefaultBuilder(*pipeline.evaluateOutput(mesh).as<Mesh>());
    const Socket tree = pipeline.appendNode(QString::fromUtf8(builder.kind), {}, {{"mesh", mesh}});
    QJsonObject parameters =
        parseImageSize(options.imageSize.empty() ? "160x100" : options.imageSize, "ray_set");
    parameters["kind"] = "camera";
    parameters["count"] = parameters["width"].toInt() * parameters["height"].toInt();
    parameters["rows"] = 1;
    const Socket table =
        pipeline.appendNode("ray_set", parameters, {{"tree", tree}, {"camera", pipeline.addCamera()}});
    const auto raySet = pipeline.evaluateOutput({table.node, "rays"}).as<RaySet>();

    QFile output;
    if (!output.open(stdout, QIODevice::WriteOnly))
        throw Error(Text::tr("Cannot write to standard output."));
    BufferedWriter writer(output);
    writeRays(raySet->rays, raySet->offset, writer, Progress());
    writer.flush();
    if (!output.flush())
        throw Error(Text::tr("Cannot write to standard output."));
    return 0;
}

} // namespace raygrove::inline app
