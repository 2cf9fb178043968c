// A node graph that a command builds and evaluates headlessly.
#pragma once

#include "app/commands/commands.h"
#include "core/graph/evaluator.h"
#include "core/nodes/registry.h"
#include "core/nodes/tree_spec.h"

namespace raygrove::inline app {

class Pipeline {
public:
    explicit Pipeline(const Options& options) : m_options(options) {}

    /// Adds a node of `type`, applies the options to it, and links each of `sources` to the named input.
    /// Returns its first output socket.
    Socket appendNode(const QString& type, const QJsonObject& parameters = {},
                      const std::vector<std::pair<QString, Socket>>& sources = {});
    /// Applies the entries of `Options::parameters` that match the type of node `id`. The type must be
    /// registered.
    void applyOptions(const QString& id);
    /// `meshSpec` is a path or sample:NAME[:key=value]. If empty, it defaults to the MESH argument.
    Socket addMesh(const std::string& meshSpec = {});
    /// Adds the mesh node and one tree node per --tree option.
    std::vector<Socket> addTrees(const std::string& meshSpec = {});
    Socket addSingleTree(const std::string& meshSpec = {});
    /// Whether --device gpu applies to `node`.
    bool runsOnGpu(const NodeSpec& node) const;
    /// Adds a Camera node, which is automatic unless --position is given.
    Socket addCamera();
    /// Adds a node of `type` with all `sources` linked to the multi-input socket `input`.
    Socket addMultiInputNode(const QString& type, const QString& input, const std::vector<Socket>& sources,
                             const QJsonObject& parameters = {});

    Value evaluateOutput(const Socket& output);
    /// Writes the output of node `id` to its "path" parameter, which is treated as user-authorized.
    void writeNodeOutput(const QString& id);
    /// See writeNode() for `target` and the result, which is also printed for a sequence. SIGINT and SIGTERM
    /// cancel the write, so that no partial file remains.
    Text writeNodeOutput(const QString& id, OutputTarget target);

    Graph graph;
    /// Prefixes error messages with the node ID; set for user-authored graphs.
    bool includeNodeIdInErrors = false;

    /// Whether addMesh() loads textures, vertex colors and stored normals, which only shading needs.
    bool loadsTextures = false;

    /// Whether --device gpu applies to at least one operation.
    bool usesGpu = false;

private:
    NodeStates evaluateNode(const QString& id);

    const Options& m_options;
    QStringList m_sequentialNodes; ///< Evaluated sequentially, before all other nodes.
    Evaluator m_evaluator{getRegistry()};
};

/// Parses the value of --size into the parameters "width" and "height" of the node type `type`.
QJsonObject parseImageSize(const std::string& text, const QString& type);

/// Parses the value of --boxes, a level ("3") or an inclusive range ("0..4"), into the parameters "from" and
/// "level".
QJsonObject parseBoxLevels(const std::string& text);
/// Returns the absolute path of the mesh file `meshSpec`, or the name of a sample.
QString getScenePath(const std::string& meshSpec);

/// Throws Error if the write or the flush fails.
void writeStdout(const QByteArray& bytes);

} // namespace raygrove::inline app
