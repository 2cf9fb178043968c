#include "app/pipeline.h"
#include "core/io/box_file.h"

#include <QFileInfo>

namespace raygrove::inline app {

int runExportCommand(const Options& options)
{
    const QString path = QString::fromStdString(options.output);
    const bool writesBoxes = !options.boxLevels.empty();
    if (!writesBoxes && getBoxFileExtensions().contains(QFileInfo(path).suffix().toLower()))
        throw Error(Text::tr("%1: this format requires --boxes, such as --boxes 0..4. A tree is written as "
                             ".json or .rgtree.")
                        .arg(toText(path)));
    QJsonObject parameters = writesBoxes ? parseBoxLevels(options.boxLevels) : QJsonObject();
    parameters["path"] = path;
    Pipeline pipeline(options);
    const Socket tree = pipeline.addSingleTree();
    pipeline.writeNodeOutput(
        pipeline.appendNode(writesBoxes ? "save_boxes" : "save_tree", parameters, {{"tree", tree}}).node);
    return 0;
}

} // namespace raygrove::inline app
