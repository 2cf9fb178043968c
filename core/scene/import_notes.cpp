#include "core/scene/import_notes.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace raygrove::inline scene {
namespace {

struct NoteDescription {
    const char* key;
    Text label;
};

NoteDescription describeNoteKind(ImportNoteKind kind)
{
    switch (kind) {
    case ImportNoteKind::Lines:
        return {"lines", Text::tr("Lines skipped")};
    case ImportNoteKind::Points:
        return {"points", Text::tr("Points skipped")};
    case ImportNoteKind::NonFiniteVertices:
        return {"non_finite_vertices", Text::tr("Unused NaN or infinite vertices ignored")};
    case ImportNoteKind::HiddenObjects:
        return {"hidden_objects", Text::tr("Hidden objects skipped")};
    case ImportNoteKind::UnsupportedShapes:
        return {"unsupported_shapes", Text::tr("Unsupported shapes skipped")};
    case ImportNoteKind::ApproximatedShapes:
        return {"approximated_shapes", Text::tr("Shapes approximated by triangles")};
    case ImportNoteKind::MissingFiles:
        return {"missing_files", Text::tr("Missing or unreadable files")};
    case ImportNoteKind::ReducedTextures:
        return {"reduced_textures", Text::tr("Textures reduced to fit the memory limit")};
    case ImportNoteKind::TrailingNulBytes:
        return {"trailing_nul_bytes", Text::tr("The file may be truncated; NUL bytes at its end")};
    case ImportNoteKind::IgnoredFeatures:
        return {"ignored_features", Text::tr("Features ignored")};
    }
    std::unreachable();
}

void addSubject(ImportNote& note, const Text& subject)
{
    constexpr size_t maxSubjectCount = 6;
    if (subject.isEmpty() || note.hasMoreSubjects || std::ranges::contains(note.subjects, subject))
        return;
    if (note.subjects.size() == maxSubjectCount)
        note.hasMoreSubjects = true;
    else
        note.subjects.push_back(subject);
}

} // namespace

const char* ImportNote::key() const
{
    return describeNoteKind(kind).key;
}

Text ImportNote::message() const
{
    Text total = Text::tr("%1: %2").arg(describeNoteKind(kind).label).arg(Text::fromCount(count));
    if (subjects.empty())
        return total;
    Text list = subjects.front();
    for (const Text& subject : subjects | std::views::drop(1))
        list = Text::tr("%1, %2").arg(list).arg(subject);
    return Text::tr("%1 (%2)").arg(total).arg(hasMoreSubjects ? Text::tr("%1, %2").arg(list).arg("…") : list);
}

ImportNote& ImportNotes::findOrInsertNote(ImportNoteKind kind)
{
    const auto note = std::ranges::lower_bound(m_entries, kind, {}, &ImportNote::kind);
    return note != m_entries.end() && note->kind == kind ? *note : *m_entries.insert(note, {kind});
}

void ImportNotes::add(ImportNoteKind kind, uint64_t count, const Text& subject)
{
    if (count == 0)
        return;
    ImportNote& note = findOrInsertNote(kind);
    note.count += count;
    addSubject(note, subject);
}

void ImportNotes::merge(const ImportNotes& other)
{
    for (const ImportNote& otherNote : other.m_entries) {
        ImportNote& note = findOrInsertNote(otherNote.kind);
        note.count += otherNote.count;
        for (const Text& subject : otherNote.subjects)
            addSubject(note, subject);
        note.hasMoreSubjects |= otherNote.hasMoreSubjects;
    }
}

std::vector<Text> ImportNotes::messages() const
{
    return m_entries | std::views::transform(&ImportNote::message) | std::ranges::to<std::vector>();
}

} // namespace raygrove::inline scene
