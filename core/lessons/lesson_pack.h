// A .grovepack file: a graph and every file that it reads, as one CBOR map.
#pragma once

#include "core/graph/graph_document.h"

namespace raygrove::inline lessons {

inline constexpr const char* lessonPackExtension = "grovepack";

bool isLessonPackPath(const QString& path);

/// Reads the graph's input files to find their sidecar files, and stores all of them relative to their
/// deepest common directory. Throws Error.
void writeLessonPack(const GraphDocument& document, OutputTarget target, Progress& progress);

/// Extracts the input files to the application's data directory, and returns the graph that refers to them
/// there. Throws Error.
GraphDocument readLessonPack(const QString& path);

} // namespace raygrove::inline lessons
