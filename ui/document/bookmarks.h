// Saved viewpoints. A bookmark is a labeled Camera node with a fixed pose and no outgoing link.
#pragma once

#include "ui/document/document.h"

namespace raygrove::inline ui {

/// Returns the node ids.
QStringList findBookmarks(const Graph& graph);
/// Saves `camera`, which must be resolved, as a node below the Camera node `cameraId`.
void addBookmark(Document& document, const QString& cameraId, const Camera& camera);
/// Copies the pose, the projection and the up axis of `bookmarkId` to the Camera node `cameraId`.
void restoreBookmark(Document& document, const QString& cameraId, const QString& bookmarkId);

} // namespace raygrove::inline ui
