// Loads the images of one mesh file, in parallel and within a memory budget. A failure is an import note.
#pragma once

#include "core/io/mesh/mesh_readers.h"
#include "core/scene/texture.h"

#include <QSize>

#include <map>
#include <span>

namespace raygrove::inline io {

struct TextureLimits {
    /// The largest images are halved in resolution until all fit. The default is 512 MiB, and a third more
    /// for the mip levels.
    qint64 maxTexelCount = qint64{1} << 27;
    /// Bounds the decoding time: images beyond this total of source pixels are skipped.
    qint64 maxSourcePixelCount = qint64{1} << 32;
};

class TextureLoader {
public:
    TextureLoader(const MeshSource& source, ImportNotes& notes, TextureLimits limits = {})
        : m_source(source), m_notes(notes), m_limits(limits)
    {
    }

    /// Both functions return an image index for applyTexture(). See decodeImage() for `hasTransparency`, and
    /// MeshSource::locateDependency for `reference` and `directory`. `readBytes` may throw Error.
    size_t addImageFile(const QString& reference, const QString& directory, bool hasTransparency);
    size_t addImage(Text label, std::function<QByteArray()> readBytes, bool hasTransparency);

    /// Does nothing unless MeshSource::readsAppearance is set.
    void decodeImages(const Progress& progress);

    /// Assigns `texture`, with the image at `imageIndex`, to `material`. Returns false if that image is not
    /// loaded.
    bool applyTexture(size_t imageIndex, Texture texture, Material& material) const;

private:
    struct Entry {
        Text label;
        std::function<QByteArray()> readBytes;
        bool hasTransparency;
        QSize sourceSize, size;
        QByteArray bytes; ///< Held only while the image's batch is decoded.
        Text errorMessage;
        std::shared_ptr<const TextureImage> image;
    };

    std::vector<Entry*> readHeaders(const Progress& progress);
    void chooseSizes(std::span<Entry* const> entries) const;
    static void decodeBatch(std::span<Entry* const> batch, const Progress& progress);

    const MeshSource& m_source;
    ImportNotes& m_notes;
    TextureLimits m_limits;
    std::vector<Entry> m_entries;
    std::map<std::pair<QString, bool>, size_t> m_fileIndices; ///< Keyed by path and `hasTransparency`.
};

} // namespace raygrove::inline io
