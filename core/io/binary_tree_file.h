// Reads and writes the binary encoding of a tree file, which docs/files.md specifies.
#pragma once

#include "core/accel/tree_structure.h"
#include "core/accel/two_level/two_level_bvh.h"
#include "core/io/tree_source.h"
#include "core/qt_support/buffered_writer.h"

namespace raygrove::inline io {

inline constexpr const char* binaryTreeExtension = "rgtree";

bool isBinaryTreeFile(const QByteArray& bytes);
/// Checks every count against the file size before it allocates. Throws Error.
std::unique_ptr<TreeSource> openBinaryTreeFile(const QByteArray& bytes);

void writeBinaryTree(const Bvh& bvh, const Mesh& mesh, std::string_view name, BufferedWriter& out,
                     const Progress& progress);
void writeBinaryTree(const KdTree& tree, const Mesh& mesh, std::string_view name, BufferedWriter& out,
                     const Progress& progress);
void writeBinaryTree(const TwoLevelBvh& tree, const Mesh& mesh, BufferedWriter& out,
                     const Progress& progress);

} // namespace raygrove::inline io
