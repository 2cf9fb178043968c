#include "core/io/mesh/texture_loader.h"

#include "core/base/parallel.h"
#include "core/io/mesh/image_decoder.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

#include <algorithm>
#include <utility>

namespace raygrove::inline io {
namespace {

/// Runs `function`, and stores the cause of any Error in `errorMessage`.
void captureErrorCause(Text& errorMessage, const auto& function)
try {
    function();
} catch (const FileError& error) {
    errorMessage = error.cause;
} catch (const Error& error) {
    errorMessage = error.message();
}

} // namespace

size_t TextureLoader::addImageFile(const QString& reference, const QString& directory, bool hasTransparency)
{
    const QString path = m_source.locateDependency(reference, directory);
    const auto [entry, inserted] = m_fileIndices.try_emplace({path, hasTransparency}, m_entries.size());
    if (inserted)
        addImage(
            toText(reference.right(120)), [&source = m_source, path] { return source.readDependency(path); },
            hasTransparency);
    return entry->second;
}

size_t TextureLoader::addImage(Text label, std::function<QByteArray()> readBytes, bool hasTransparency)
{
    m_entries.push_back({std::move(label), std::move(readBytes), hasTransparency});
    return m_entries.size() - 1;
}

std::vector<TextureLoader::Entry*> TextureLoader::readHeaders(const Progress& progress)
{
    std::vector<Entry*> validEntries;
    qint64 totalPixelCount = 0;
    for (Entry& entry : m_entries) {
        progress.throwIfCancelled();
        captureErrorCause(entry.errorMessage, [&] {
            entry.size = entry.sourceSize = readImageSize(entry.readBytes());
            if (totalPixelCount + getPixelCount(entry.size) > m_limits.maxSourcePixelCount)
                throw Error(Text::tr("the images exceed the total limit of %1 pixels")
                                .arg(Text::fromCount(m_limits.maxSourcePixelCount)));
            totalPixelCount += getPixelCount(entry.size);
            validEntries.push_back(&entry);
        });
    }
    return validEntries;
}

void TextureLoader::chooseSizes(std::span<Entry* const> entries) const
{
    qint64 texelCount = 0;
    std::multimap<qint64, Entry*, std::greater<>> entriesBySize;
    for (Entry* entry : entries)
        texelCount += entriesBySize.emplace(getPixelCount(entry->size), entry)->first;
    while (texelCount > m_limits.maxTexelCount && entriesBySize.begin()->first > 1) {
        const auto [pixelCount, entry] = *entriesBySize.begin();
        entriesBySize.erase(entriesBySize.begin());
        entry->size = {(entry->size.width() + 1) / 2, (entry->size.height() + 1) / 2};
        texelCount += entriesBySize.emplace(getPixelCount(entry->size), entry)->first - pixelCount;
    }
}

void TextureLoader::decodeBatch(std::span<Entry* const> batch, const Progress& progress)
{
    parallelFor(batch.size(), 1, progress, [&](size_t index) {
        Entry& entry = *batch[index];
        captureErrorCause(entry.errorMessage, [&] {
            entry.image = std::make_shared<const TextureImage>(
                decodeImage(std::exchange(entry.bytes, {}), entry.size, entry.hasTransparency));
        });
    });
}

void TextureLoader::decodeImages(const Progress& progress)
{
    if (!m_source.readsAppearance)
        return;
    const std::vector<Entry*> entries = readHeaders(progress);
    chooseSizes(entries);

    // Batches bound the temporary memory for any thread count. `readBytes` is not thread-safe.
    constexpr qint64 maxBatchBytes = qint64{1} << 30;
    std::vector<Entry*> batch;
    qint64 batchBytes = 0;
    for (Entry* entry : entries) {
        captureErrorCause(entry->errorMessage, [&] {
            entry->bytes = entry->readBytes();
            const qint64 byteCount = entry->bytes.size() + 4 * getPixelCount(entry->sourceSize);
            if (batchBytes + byteCount > maxBatchBytes) {
                decodeBatch(std::exchange(batch, {}), progress);
                batchBytes = 0;
            }
            batch.push_back(entry);
            batchBytes += byteCount;
        });
    }
    decodeBatch(batch, progress);

    for (const Entry& entry : m_entries) {
        if (!entry.image)
            m_notes.add(ImportNoteKind::MissingFiles, 1,
                        parse_errors::prependLocation(entry.label, entry.errorMessage));
        else if (entry.size != entry.sourceSize)
            m_notes.add(ImportNoteKind::ReducedTextures, 1, entry.label);
    }
}

bool TextureLoader::applyTexture(size_t imageIndex, Texture texture, Material& material) const
{
    texture.image = m_entries[imageIndex].image;
    if (!texture.image)
        return false;
    material.color = texture.meanColor();
    material.texture = std::make_shared<const Texture>(std::move(texture));
    return true;
}

} // namespace raygrove::inline io
