#include "core/lessons/lesson_settings.h"

#include "core/base/error.h"
#include "core/graph/edits.h"
#include "core/graph/parameter_name.h"
#include "core/nodes/registry.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline lessons {

const Parameter* findGraphParameter(const Graph& graph, const Socket& socket)
{
    const Node* node = graph.find(socket.node);
    const NodeType* type = node ? getRegistry().find(node->type) : nullptr;
    return type ? type->findParameter(socket.key) : nullptr;
}

void SettingResolver::addNodeTypes(const QJsonObject& settings)
{
    for (const QString& name : settings.keys())
        if (const Socket socket = parseParameterName(name); socket.key == nodeTypeKey &&
                                                            m_graph.find(socket.node) &&
                                                            getRegistry().find(settings[name].toString()))
            m_nodeTypes[socket.node] += settings[name].toString();
}

const Parameter* SettingResolver::findParameter(const Socket& socket, const QJsonValue& value) const
{
    const Parameter* result = findGraphParameter(m_graph, socket);
    for (const QString& typeKey : m_nodeTypes.value(socket.node))
        if (const Parameter* parameter = getRegistry().find(typeKey)->findParameter(socket.key);
            parameter && (!result || parameter->acceptsValue(value)))
            result = parameter;
    return result;
}

const Parameter& SettingResolver::getParameter(const Socket& socket, const QJsonValue& value) const
{
    const Parameter* parameter = findParameter(socket, value);
    if (!parameter)
        throw Error(Text::tr("The lesson references parameter \"%1\", which does not exist in the graph.")
                        .arg(toText(socket.node + '.' + socket.key)));
    return *parameter;
}

QJsonValue SettingResolver::getDefaultValue(const QString& name) const
{
    const Socket socket = parseParameterName(name);
    if (socket.key == nodeTypeKey && m_nodeTypes.contains(socket.node))
        return m_nodeTypes[socket.node].front();
    const Parameter* parameter = findParameter(socket);
    return parameter ? parameter->defaultValue : QJsonValue(QJsonValue::Undefined);
}

void SettingResolver::validateSetting(const QString& name, const QJsonValue& value) const
{
    const Socket socket = parseParameterName(name);
    if (const Node* node = m_graph.find(socket.node); node && socket.key == nodeTypeKey) {
        const NodeType* currentType = getRegistry().find(node->type);
        const NodeType* type = getRegistry().find(value.toString());
        if (!type || !currentType || type->category != currentType->category)
            throw Error(
                Text::tr(
                    "The lesson sets \"%1\" to \"%2\"; expected a node type in the same category as \"%3\".")
                    .arg(toText(name))
                    .arg(toText(value.toVariant().toString()))
                    .arg(toText(node->type)));
        return;
    }
    const Parameter& parameter = getParameter(socket, value);
    parameter.validateValue(value);
    if (parameter.isFile())
        throw Error(
            Text::tr("A lesson cannot set the file parameter \"%1\". Use a separate node for each file.")
                .arg(toText(name)));
}

void applySettings(Graph& graph, const QJsonObject& settings)
{
    for (const QString& name : settings.keys())
        if (const Socket socket = parseParameterName(name);
            socket.key == nodeTypeKey && settings[name] != graph.at(socket.node).type)
            changeNodeType(graph, socket.node, *getRegistry().find(settings[name].toString()));
    for (const QString& name : settings.keys()) {
        const Socket socket = parseParameterName(name);
        if (const Parameter* parameter = findGraphParameter(graph, socket); parameter && !parameter->isFile())
            graph.at(socket.node).parameters[socket.key] =
                parameter->acceptsValue(settings[name]) ? settings[name] : parameter->defaultValue;
    }
}

} // namespace raygrove::inline lessons
