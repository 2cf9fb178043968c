// Graph edits behind the window's controls, which add and link the required nodes automatically.
#pragma once

#include "ui/document/document.h"

namespace raygrove::inline ui {

inline QStringList getTreeNodeTypes()
{
    return {"bvh", "kd", "grid", "octree", "tlas", "brute", "tree_file"};
}

/// Returns the nearest node at or upstream of `id` whose type is in `types`, or an empty string.
QString findNearestUpstreamNode(const Graph& graph, const QString& id, const QStringList& types);

/// Adds a node of `type`, and returns its ID. The document places it by its links or, without any, near node
/// `neighborId`.
QString addAdjacentNode(Graph& graph, const QString& type, const QString& neighborId,
                        const QJsonObject& parameters = {});
/// Adds a node of `type` that edits the tree of node `producerId` for all of its consumers.
void insertTreeEdit(Graph& graph, const QString& producerId, const QString& type,
                    const QJsonObject& parameters);

/// Fixes the pose of each automatic camera that views a result of node `id`, so that it does not move when
/// the bounds of the mesh change.
void freezeAutomaticCameras(Document& document, const QString& id);

/// Replaces the graph's first scene node with `meshPath` (a file or sample:NAME), shows all objects, and
/// resets the cameras to automatic framing.
void replaceScene(Document& document, const QString& meshPath);

/// Links the first output of node `id` to the preview Viewer, or cycles to the next output if one is already
/// linked. Returns the Viewer's ID.
QString previewNode(Document& document, const QString& id);

/// Returns the title of a tree node, or that of its builder if another tree node has the same.
Text getTreeTitle(const Graph& graph, const Node& treeNode);
/// Returns the Viewer's label, or a generated title such as "BVH · Heatmap" if it has none.
Text getViewerTitle(const Graph& graph, const QString& viewerId);
/// Adds a Viewer with a wipe comparison of `leftViewerId` and `rightViewerId`, and returns its ID.
QString addWipeViewer(Document& document, const QString& leftViewerId, const QString& rightViewerId);

/// Returns "heatmap" or the shading mode for the Heatmap or Render node upstream of `viewerId`, or an empty
/// string if there is neither.
QString getViewMode(const Document& document, const QString& viewerId);
/// Converts the Render and Heatmap nodes upstream of `viewerId` to Heatmap if `mode` is "heatmap", otherwise
/// to Render with shading `mode`.
void setViewMode(Document& document, const QString& viewerId, const QString& mode);

/// Mutes or unmutes the Bounding Boxes node upstream of `viewerId`, adding one if there is none.
void toggleBoxes(Document& document, const QString& viewerId);

/// Returns the Camera node upstream of `viewerId`, adding one if necessary. Returns an empty string if no
/// upstream node has a camera input.
QString ensureCameraNode(Document& document, const QString& viewerId);

} // namespace raygrove::inline ui
