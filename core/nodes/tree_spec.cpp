#include "core/nodes/tree_spec.h"

#include "core/nodes/registry.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace raygrove::inline nodes {

NodeSpec parseTreeSpec(const QString& spec, const QString& location)
{
    const QString name = spec.section(':', 0, 0).trimmed().toLower();
    if (name == "file")
        return {"tree_file", {{"path", spec.section(':', 1)}}};
    try {
        getBuilder(name.toStdString());
    } catch (const Error& error) {
        throw Error(Text::tr("%1: %2").arg(toText(location)).arg(error.message()));
    }
    const NodeType& type = *getRegistry().find(name.section('-', 0, 0));
    const QString builderSetting = name.contains('-') ? "rule=" + name.section('-', 1) + ',' : QString();
    return {type.key, type.parseSettings(builderSetting + spec.section(':', 1), location + ' ' + spec)};
}

QString expandScenePath(const QString& pattern, const QString& meshPath)
{
    const QFileInfo meshFile(meshPath);
    QStringList parts = pattern.split("{dir}");
    if (parts.size() > 1 && meshFile.isRelative())
        throw Error(Text::tr("\"%1\" has {dir}, but the scene \"%2\" is not a file.")
                        .arg(toText(pattern))
                        .arg(toText(meshPath)));
    return parts.replaceInStrings("{stem}", meshFile.completeBaseName()).join(meshFile.path());
}

QString makeScenePathPattern(const QString& path, const QString& meshPath)
{
    const QFileInfo meshFile(meshPath);
    const QRegularExpression stem(
        "(?<![[:alnum:]])" + QRegularExpression::escape(meshFile.completeBaseName()) + "(?![[:alnum:]])");
    return "{dir}/" + meshFile.dir().relativeFilePath(path).replace(stem, "{stem}");
}

QStringList splitList(const QString& list)
{
    static const QRegularExpression separator(R"((?<!\\)\|)");
    QStringList items = list.trimmed().isEmpty() ? QStringList() : list.split(separator);
    for (QString& item : items)
        item = item.trimmed().replace("\\|", "|");
    return items;
}

QString joinList(QStringList items)
{
    return items.replaceInStrings("|", "\\|").join(" | ");
}

} // namespace raygrove::inline nodes
