// Records what a mesh reader omitted or approximated, so that nothing is dropped silently.
#pragma once

#include "core/base/translatable_string.h"

#include <cstdint>
#include <vector>

namespace raygrove::inline scene {

enum class ImportNoteKind {
    Lines,              ///< Line primitives, and faces with two vertices.
    Points,             ///< Point primitives, and faces with fewer than two vertices.
    NonFiniteVertices,  ///< Unreferenced vertices with a NaN or infinite coordinate.
    HiddenObjects,      ///< Objects that the file marks as invisible.
    UnsupportedShapes,  ///< Geometry that was skipped, such as curves.
    ApproximatedShapes, ///< Analytic or subdivision surfaces that were tessellated.
    MissingFiles,       ///< Optional files, such as images and material libraries, that cannot be read.
    ReducedTextures,    ///< Images that were downsampled or dropped to bound memory.
    TrailingNulBytes,   ///< Padding after a text file, as an interrupted download leaves it.
    IgnoredFeatures,    ///< Anything else that affects the scene's appearance or shape.
};

struct ImportNote {
    ImportNoteKind kind;
    uint64_t count = 0;
    std::vector<Text> subjects; ///< The first few distinct names of the counted items.
    bool hasMoreSubjects = false;

    /// Returns the stable identifier of `kind`, for machine-readable output.
    const char* key() const;
    /// Returns the description, the count and the subjects: "Shapes tessellated: 2 (sphere)".
    Text message() const;
};

class ImportNotes {
public:
    /// Adds `count` items to the note of `kind`; zero adds nothing. `subject` optionally names the items.
    void add(ImportNoteKind kind, uint64_t count = 1, const Text& subject = {});
    void merge(const ImportNotes& other);

    /// One note per kind, sorted by kind.
    const std::vector<ImportNote>& entries() const { return m_entries; }
    std::vector<Text> messages() const;

private:
    ImportNote& findOrInsertNote(ImportNoteKind kind);

    std::vector<ImportNote> m_entries;
};

} // namespace raygrove::inline scene
