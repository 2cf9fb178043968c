// Graph edits that add the nodes for a file written by the user's own renderer.
#pragma once

#include "core/io/tree_source.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

/// Shows the tree file `path` beside a built tree of its kind, selects it for inspection, and adds a Hit
/// Mismatch view. It takes over the views of a tree of another kind, and replaces the path of a previous tree
/// file. If the file has a mesh, that becomes the scene.
void openTreeFile(Document& document, const QString& path, const TreeFileHeader& header);

/// Traces the rays in the file `path` through the inspected tree. Returns the Ray File node's ID.
QString openRayFile(Document& document, const QString& path);

/// Returns the path of the last Ray File or Save Rays node whose file exists, or an empty string.
QString findRayFilePath(const Graph& graph);

struct HitFileNodes {
    QString hitFile, viewer;
};

/// Compares the hits in `hitsPath` with the exact hits of the rays in `raysPath`, through the inspected tree.
/// Reuses the nodes of a previous comparison.
HitFileNodes openHitFile(Document& document, const QString& raysPath, const QString& hitsPath);

/// Adds the nodes that write a ray for each pixel of the graph's camera to `path`, for the user's renderer to
/// trace. Returns the Save Rays node's ID.
QString addCameraRayWriter(Document& document, const QString& path);

} // namespace raygrove::inline ui
