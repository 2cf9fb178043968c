#include "core/graph/graph_document.h"

#include "core/graph/edits.h"

#include "core/base/error.h"
#include "core/graph/group_edits.h"
#include "core/graph/link_routing.h"
#include "core/graph/node_placement.h"
#include "core/graph/stored_graph.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

#include <QByteArrayList>
#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>

namespace raygrove::inline graph {
namespace {

constexpr qint64 maxGraphFileBytes = 16 << 20;

QJsonObject mapPathParameters(const Node& node, const Registry& registry,
                              const std::function<QString(const QString&)>& mapPath)
{
    const NodeType* type = registry.find(node.type);
    if (!type)
        return node.parameters;
    QJsonObject parameters = type->applyDefaults(node.parameters);
    // This includes a "path" left over from the node's previous type.
    if (const QString path = parameters.value("path").toString(); !path.isEmpty())
        parameters["path"] = mapPath(path);
    return parameters;
}

QJsonObject serializeNode(const Node& node)
{
    QJsonObject object = node.unknownFields;
    object["id"] = node.id;
    object["type"] = node.type;
    object["position"] = QJsonArray{node.position.x(), node.position.y()};
    object["parameters"] = node.parameters;
    for (const auto& [key, value] : {std::pair<QString, QJsonValue>{"label", node.label},
                                     {"frame", node.frame},
                                     {"group", node.definition},
                                     {"width", node.width},
                                     {"muted", node.isMuted},
                                     {"collapsed", node.isCollapsed}})
        if (value != "" && value != false && value != 0)
            object[key] = value;
    return object;
}

QJsonArray serializeSocket(const Socket& socket)
{
    return {socket.node, socket.key};
}

/// The first `levelCount` levels of objects, and of arrays of objects, get a line per entry.
QByteArray serializeJson(const QJsonValue& value, int levelCount = 0, const QByteArray& indent = "  ")
{
    const QJsonObject object = value.toObject();
    if (levelCount == 0 || (object.empty() && !value[0].isObject()))
        return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
    const QByteArray innerIndent = indent + "  ";
    QByteArrayList lines;
    for (const QJsonValue item : value.toArray())
        lines += innerIndent + serializeJson(item, levelCount - 1, innerIndent);
    for (const QString& key : object.keys())
        lines +=
            innerIndent + serializeJson(key) + ": " + serializeJson(object[key], levelCount - 1, innerIndent);
    return (value.isArray() ? "[\n" : "{\n") + lines.join(",\n") + '\n' + indent +
           (value.isArray() ? ']' : '}');
}

/// A lesson is expanded down to each text and each setting of a step, which keeps its diffs readable.
QByteArray serializeField(const QString& key, const QJsonValue& value)
{
    return serializeJson(key) + ": " + serializeJson(value, key == "lesson" ? 4 : 0);
}

/// Returns the fields "nodes", "links" and "frames". One line per item keeps file diffs small.
QByteArrayList serializeContents(const Graph& graph, const QByteArray& indent)
{
    const auto serializeList = [&](const QByteArray& key, const auto& items, const auto& toObject) {
        QByteArrayList lines;
        for (const auto& item : items)
            lines += '\n' + indent + "  " + QJsonDocument(toObject(item)).toJson(QJsonDocument::Compact);
        return '"' + key + "\": [" + lines.join(',') + '\n' + indent + ']';
    };
    return {serializeList("nodes", graph.nodes, serializeNode),
            serializeList("links", graph.links,
                          [](const Link& link) {
                              QJsonObject object{{"from", serializeSocket(link.from)},
                                                 {"to", serializeSocket(link.to)}};
                              if (link.isMuted)
                                  object["muted"] = true;
                              return object;
                          }),
            serializeList("frames", graph.frames, [](const NodeFrame& frame) {
                return QJsonObject{{"id", frame.id}, {"label", frame.label}};
            })};
}

QByteArray serializeGroup(const StoredGroup& group)
{
    const auto serializeSockets = [](const std::vector<GroupSocket>& sockets) {
        QJsonArray array;
        for (const GroupSocket& socket : sockets)
            array += QJsonObject{{"key", socket.key}, {"label", socket.label}};
        return array;
    };
    QJsonArray parameters;
    for (const GroupParameter& parameter : group.definition.parameters)
        parameters += QJsonObject{{"key", parameter.key}, {"target", serializeSocket(parameter.target)}};
    const QByteArray indent(6, ' ');
    const QByteArrayList fields =
        QByteArrayList{serializeField("id", group.definition.id),
                       serializeField("name", group.definition.name),
                       serializeField("inputs", serializeSockets(group.definition.inputs)),
                       serializeField("outputs", serializeSockets(group.definition.outputs)),
                       serializeField("parameters", parameters)} +
        serializeContents(group.contents, indent);
    return "\n    {\n" + indent + fields.join(",\n" + indent) + "\n    }";
}

std::string getJsonTypeName(QJsonValue::Type type)
{
    switch (type) {
    case QJsonValue::Bool:
        return "boolean";
    case QJsonValue::Double:
        return "number";
    case QJsonValue::String:
        return "string";
    case QJsonValue::Array:
        return "array";
    case QJsonValue::Object:
        return "object";
    default:
        return "null";
    }
}

/// Removes and returns the field `key`, which must have `type` if present.
QJsonValue takeField(QJsonObject& object, const QString& key, QJsonValue::Type type, const Text& location)
{
    const QJsonValue value = object.take(key);
    if (value.type() != type && !value.isUndefined())
        throw Error(Text::tr("%1: field \"%2\" has JSON type %3; expected %4")
                        .arg(location)
                        .arg(toText(key))
                        .arg(getJsonTypeName(value.type()))
                        .arg(getJsonTypeName(type)));
    return value;
}

Node parseNode(QJsonObject object, size_t index)
{
    const Text location = Text::tr("node %1").arg(index + 1);
    const auto takeNodeField = [&](const QString& key, QJsonValue::Type type) {
        return takeField(object, key, type, location);
    };
    const QJsonArray position = takeNodeField("position", QJsonValue::Array).toArray();
    const auto getCoordinate = [&](int axis) { return std::clamp(position[axis].toDouble(), -1e6, 1e6); };
    Node node{takeNodeField("id", QJsonValue::String).toString(),
              takeNodeField("type", QJsonValue::String).toString(),
              takeNodeField("parameters", QJsonValue::Object).toObject(),
              {getCoordinate(0), getCoordinate(1)},
              takeNodeField("label", QJsonValue::String).toString(),
              takeNodeField("frame", QJsonValue::String).toString(),
              takeNodeField("muted", QJsonValue::Bool).toBool(),
              takeNodeField("collapsed", QJsonValue::Bool).toBool()};
    if (node.id.isEmpty() || node.type.isEmpty())
        throw Error(Text::tr("%1: required field \"%2\" is missing or empty")
                        .arg(location)
                        .arg(node.id.isEmpty() ? "id" : "type"));
    if (const double width = takeNodeField("width", QJsonValue::Double).toDouble(); width > 0)
        node.width = std::clamp(width, minNodeWidth, maxNodeWidth);
    if (node.type == "group")
        node.definition = takeNodeField("group", QJsonValue::String).toString();
    if (node.type == "group" && node.definition.isEmpty())
        throw Error(Text::tr("%1: required field \"%2\" is missing or empty").arg(location).arg("group"));
    node.unknownFields = object;
    return node;
}

QJsonArray takeList(QJsonObject& object, const QString& key, qsizetype maxItemCount)
{
    const QJsonArray items = takeField(object, key, QJsonValue::Array, Text::tr("the graph")).toArray();
    if (items.size() > maxItemCount)
        throw Error(Text::tr("field \"%1\" has %2 entries; the maximum is %3")
                        .arg(toText(key))
                        .arg(Text::fromCount(items.size()))
                        .arg(Text::fromCount(maxItemCount)));
    return items;
}

Socket parseSocket(const QJsonValue& json)
{
    return {json[0].toString(), json[1].toString()};
}

/// Removes the fields "nodes", "links" and "frames" from `object`.
Graph takeContents(QJsonObject& object)
{
    Graph graph;
    NodeIds ids;
    for (const QJsonValue item : takeList(object, "nodes", maxGraphNodeCount)) {
        const Node& node = graph.nodes.emplace_back(parseNode(item.toObject(), graph.nodes.size()));
        if (ids.contains(node.id))
            throw Error(Text::tr("duplicate node id \"%1\"").arg(toText(node.id)));
        ids += node.id;
    }
    for (const QJsonValue item : takeList(object, "links", maxGraphLinkCount)) {
        QJsonObject fields = item.toObject();
        const bool isMuted =
            takeField(fields, "muted", QJsonValue::Bool, Text::tr("link %1").arg(graph.links.size() + 1))
                .toBool();
        const Link& link =
            graph.links.emplace_back(Link{parseSocket(item["from"]), parseSocket(item["to"]), isMuted});
        if (!ids.contains(link.from.node) || !ids.contains(link.to.node))
            throw Error(Text::tr("link %1 references unknown node id \"%2\"")
                            .arg(graph.links.size())
                            .arg(toText(ids.contains(link.from.node) ? link.to.node : link.from.node)));
    }
    for (const QJsonValue item : takeList(object, "frames", maxGraphNodeCount))
        graph.frames.push_back({item["id"].toString(), item["label"].toString()});
    return graph;
}

/// `items` are the sockets or the parameters in the field `fieldName` of a group.
void validateKeys(const auto& items, const char* fieldName)
{
    QSet<QString> keys{QString(), extensionSocketKey.toString()};
    for (const auto& item : items) {
        if (keys.contains(item.key))
            throw Error(Text::tr("field \"%1\" has the missing, reserved or duplicate key \"%2\"")
                            .arg(fieldName)
                            .arg(toText(item.key)));
        keys += item.key;
    }
}

/// Throws Error for a link to a socket that its group does not declare.
void validateGroupLinks(const Graph& nested)
{
    Graph valid = nested;
    removeDanglingLinks(valid);
    if (const auto link = std::ranges::mismatch(nested.links, valid.links).in1; link != nested.links.end())
        throw Error(Text::tr("the link from %1.%2 to %3.%4 uses a socket that its group does not declare")
                        .arg(toText(link->from.node))
                        .arg(toText(link->from.key))
                        .arg(toText(link->to.node))
                        .arg(toText(link->to.key)));
}

StoredGroup parseGroup(QJsonObject object)
try {
    const QString id = object.value("id").toString();
    StoredGroup group{.definition = {id, object.value("name").toString(id)},
                      .byteCount = QJsonDocument(object).toJson(QJsonDocument::Compact).size()};
    for (const auto& [key, sockets] :
         {std::pair{"inputs", &group.definition.inputs}, {"outputs", &group.definition.outputs}})
        for (const QJsonValue item : takeList(object, key, maxGroupSocketCount))
            sockets->push_back({item["key"].toString(), item["label"].toString()});
    for (const QJsonValue item : takeList(object, "parameters", maxGroupSocketCount))
        group.definition.parameters.push_back({item["key"].toString(), parseSocket(item["target"])});
    group.contents = takeContents(object);
    validateKeys(group.definition.inputs, "inputs");
    validateKeys(group.definition.outputs, "outputs");
    validateKeys(group.definition.parameters, "parameters");
    for (const GroupParameter& parameter : group.definition.parameters)
        if (!group.contents.find(parameter.target.node))
            throw Error(Text::tr("parameter \"%1\" references unknown node id \"%2\"")
                            .arg(toText(parameter.key))
                            .arg(toText(parameter.target.node)));
    for (const char* type : {"group_input", "group_output"})
        if (const auto count = std::ranges::count(group.contents.nodes, type, &Node::type); count != 1)
            throw Error(Text::tr("%1 nodes have the type \"%2\"; expected exactly one").arg(count).arg(type));
    for (const Node& node : group.contents.nodes)
        if (node.id.contains('/'))
            throw Error(Text::tr("node id \"%1\" contains a slash, which separates the ids of nested nodes")
                            .arg(toText(node.id)));
    return group;
} catch (const Error& error) {
    throw Error(Text::tr("group \"%1\": %2").arg(toText(object.value("id").toString())).arg(error.message()));
}

QJsonObject parseTopLevel(const QByteArray& bytes)
{
    QJsonObject root = parseJson(bytes);
    const bool isGraph = root.take("format") == "raygrove-graph" && root.contains("nodes");
    const int version =
        isGraph ? takeField(root, "version", QJsonValue::Double, Text::tr("the graph")).toInt() : 0;
    if (version < 1)
        throw Error(Text::tr(
            "not a Raygrove graph: expected \"format\": \"raygrove-graph\", a \"version\" of at least "
            "1, and \"nodes\""));
    if (version > graphFormatVersion)
        throw Error(
            Text::tr("graph format version %1 requires a newer Raygrove; the maximum supported version is "
                     "%2")
                .arg(version)
                .arg(graphFormatVersion));
    return root;
}

} // namespace

QString resolvePath(QString path, const QString& directory)
{
    path.replace('\\', '/');
    return QDir::cleanPath(path.startsWith("~/") ? QDir::homePath() + path.mid(1)
                                                 : QDir(directory).absoluteFilePath(path));
}

QByteArray serializeGraph(const GraphDocument& document, const Registry& registry, const QString& directory)
{
    Graph nested = toNestedGraph(document.graph);
    for (Node& node : nested.nodes)
        node.parameters = mapPathParameters(node, registry, [&](const QString& path) {
            return directory.isEmpty() || QDir::isRelativePath(path) ? path
                                                                     : QDir(directory).relativeFilePath(path);
        });
    const StoredGraph stored = toStoredGraph(nested);
    QByteArrayList fields{
        serializeField("format", "raygrove-graph"),
        serializeField("version", document.graph.hierarchy == Hierarchy() ? 1 : graphFormatVersion)};
    fields += serializeContents(stored.root, "  ");
    QByteArrayList groups;
    std::ranges::transform(stored.groups, std::back_inserter(groups), serializeGroup);
    if (!groups.empty())
        fields += "\"groups\": [" + groups.join(',') + "\n  ]";
    if (!stored.order.empty())
        fields += serializeField("order", QJsonArray::fromStringList(stored.order));
    for (const QString& key : document.extraFields.keys())
        fields += serializeField(key, document.extraFields[key]);
    return "{\n  " + fields.join(",\n  ") + "\n}\n";
}

GraphDocument parseGraph(const QByteArray& bytes, const Registry& registry, const QString& directory)
{
    QJsonObject fields = parseTopLevel(bytes);
    StoredGraph stored{takeContents(fields)};
    QSet<QString> definitionIds;
    for (const QJsonValue item : takeList(fields, "groups", maxGraphNodeCount)) {
        const QString& id = stored.groups.emplace_back(parseGroup(item.toObject())).definition.id;
        if (id.isEmpty() || definitionIds.contains(id))
            throw Error(Text::tr("missing or duplicate group id \"%1\"").arg(toText(id)));
        definitionIds += id;
    }
    if (!stored.groups.empty())
        for (const QJsonValue id : takeList(fields, "order", maxGraphNodeCount))
            stored.order += id.toString();
    Graph nested = expandStoredGraph(stored);
    validateGroupLinks(nested);
    for (Node& node : nested.nodes)
        node.parameters = mapPathParameters(
            node, registry, [&](QString path) { return resolvePath(std::move(path), directory); });
    return {toFlatGraph(std::move(nested)), fields};
}

QByteArray readGraphBytes(const QString& path)
{
    return runWithFileContext(path, [&] { return readFile(path, maxGraphFileBytes); });
}

GraphDocument parseGraphFile(const QByteArray& bytes, const Registry& registry, const QString& path)
{
    return runWithFileContext(path,
                              [&] { return parseGraph(bytes, registry, QFileInfo(path).absolutePath()); });
}

GraphDocument readGraph(const QString& path, const Registry& registry)
{
    return parseGraphFile(readGraphBytes(path), registry, path);
}

void writeGraphBytes(const QByteArray& bytes, const OutputTarget& target)
{
    const auto isGraph = [](const QByteArray& header) { return header.contains("\"raygrove-graph\""); };
    writeOutput(target, {{"grove"}, isGraph}, bytes);
}

} // namespace raygrove::inline graph
