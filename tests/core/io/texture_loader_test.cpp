#include "core/io/mesh/image_decoder.h"
#include "core/io/mesh/texture_loader.h"
#include "tests/support/appearance.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

namespace raygrove {

class TextureLoaderTest : public QObject {
    Q_OBJECT

    /// Returns a TGA file with the given header fields. `body` holds the palette, if any, and the pixels.
    static QByteArray makeTga(uint8_t type, uint8_t bitsPerPixel, uint8_t descriptor, const char* body,
                              uint16_t paletteLength = 0, uint16_t size = 2)
    {
        return toBytes<uint8_t>({0, paletteLength > 0, type}) + toBytes<uint16_t>({0, paletteLength}) +
               '\x18' + toBytes<uint16_t>({0, 0, size, size}) + toBytes<uint8_t>({bitsPerPixel, descriptor}) +
               QByteArray::fromHex(body);
    }

    /// Returns one material per file; a material has no texture if its image failed.
    static std::vector<Material> loadImages(const QByteArrayList& files, ImportNotes& notes,
                                            TextureLimits limits = {}, bool hasTransparency = false)
    {
        const MeshSource source;
        TextureLoader loader(source, notes, limits);
        for (const QByteArray& bytes : files)
            loader.addImage(Text::fromLiteral("image"), [bytes] { return bytes; }, hasTransparency);
        loader.decodeImages(Progress());
        std::vector<Material> materials(files.size());
        for (size_t index = 0; index < materials.size(); ++index)
            loader.applyTexture(index, {}, materials[index]);
        return materials;
    }

private Q_SLOTS:
    void decodeImagesReadsEveryFormat_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        for (const char* format : {"png", "jpeg", "webp", "bmp", "tiff", "ppm"})
            QTest::newRow(format) << encodeImage(makeQuadrantImage(), format) << "rgbw";
        QTest::newRow("indexed png") << encodeImage(makeQuadrantImage().convertedTo(QImage::Format_Indexed8))
                                     << "rgbw";
        QTest::newRow("16-bit png") << encodeImage(makeQuadrantImage().convertedTo(QImage::Format_RGBA64))
                                    << "rgbw";
        QTest::newRow("tga, bottom up") << makeTga(2, 24, 0, "ff0000 ffffff 0000ff 00ff00") << "rgbw";
        QTest::newRow("tga, right to left")
            << makeTga(2, 32, 48, "00ff0000 0000ff00 ffffff00 ff000000") << "rgbw";
        QTest::newRow("tga, 16 bits") << makeTga(2, 16, 32, "007c e003 1f00 ff7f") << "rgbw";
        QTest::newRow("tga, run across rows") << makeTga(10, 24, 32, "00 0000ff 82 ff0000") << "rbbb";
        QTest::newRow("tga, palette") << makeTga(9, 8, 32, "0000ff 00ff00 03 01 00 00 01", 2) << "grrg";
        QTest::newRow("tga, grayscale") << makeTga(3, 8, 32, "00 ff ff 00") << "kwwk";
    }

    void decodeImagesReadsEveryFormat()
    {
        QFETCH(const QByteArray, bytes);
        ImportNotes notes;
        const Material material = loadImages({bytes}, notes).front();
        QCOMPARE(joinImportNotes(notes), "");
        QString initials;
        for (const Vec2 point : {Vec2(0.25f), Vec2(0.75f, 0.25f), Vec2(0.25f, 0.75f), Vec2(0.75f)})
            initials += classifyColor(material.texture->sample(point));
        QTEST(initials, "expected");
    }

    void decodeImagesNotesInvalidImage_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expectedCause");
        QTest::newRow("dds") << QByteArray("DDS |").leftJustified(200) << "DDS images are not supported";
        QTest::newRow("text") << QByteArray("version 1").leftJustified(200) << "unsupported image format";
        QTest::newRow("truncated png")
            << encodeImage(makeQuadrantImage()).chopped(40) << "truncated or corrupt";
        QTest::newRow("truncated tga") << makeTga(10, 24, 0, "81 0000ff") << "truncated or corrupt";
        QTest::newRow("tga with no data") << makeTga(10, 24, 0, "", 0, 16384) << "truncated or corrupt";
        QTest::newRow("oversized tga")
            << makeTga(10, 24, 0, "", 0, 65535) << "65535 × 65535 exceeds the limit";
        QTest::newRow("oversized ppm")
            << QByteArray("P6 30000 30000 255 abc") << "30000 × 30000 exceeds the limit";
    }

    void decodeImagesNotesInvalidImage()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, expectedCause);
        ImportNotes notes;
        const auto materials = loadImages({bytes, encodeImage(makeQuadrantImage())}, notes);
        QVERIFY(!materials[0].texture && materials[1].texture);
        VERIFY_CONTAINS(joinImportNotes(notes), expectedCause);
    }

    void decodeImagesDownscalesLargestImagesToFitBudget()
    {
        ImportNotes notes;
        const auto materials =
            loadImages({encodeImage(makeQuadrantImage(256), "jpeg"), encodeImage(makeQuadrantImage(128)),
                        encodeImage(makeQuadrantImage(16))},
                       notes, {.maxTexelCount = 2 * 64 * 64 + 16 * 16});
        QCOMPARE(materials[0].texture->image->size, glm::ivec2(64));
        QCOMPARE(materials[1].texture->image->size, glm::ivec2(64));
        QCOMPARE(materials[2].texture->image->size, glm::ivec2(16));
        QCOMPARE(classifyColor(materials[1].texture->sample({0.75f, 0.25f})), 'g');
        VERIFY_CONTAINS(joinImportNotes(notes), "reduced to fit the memory limit: 2");
    }

    void decodeImagesSkipsImagesBeyondTotalPixelLimit()
    {
        ImportNotes notes;
        const auto materials = loadImages(QByteArrayList(3, encodeImage(makeQuadrantImage(16))), notes,
                                          {.maxSourcePixelCount = 600});
        QVERIFY(materials[1].texture && !materials[2].texture);
        VERIFY_CONTAINS(joinImportNotes(notes), "total limit of 600 pixels");
    }

    void decodeImageUsesAlphaOnlyForTransparentMaterial()
    {
        QImage image(4, 2, QImage::Format_ARGB32);
        image.fill(0x000000ff);
        image.setPixel(0, 0, 0xffff0000);
        const QByteArray png = encodeImage(image);
        QCOMPARE(decodeImage(png, {4, 2}, false).texels[1] & 0xffffff, 0x0000ff);
        QCOMPARE(decodeImage(png, {2, 1}, false).texels[1] & 0xffffff, 0x0000ff);
        const TextureImage filledImage = decodeImage(png, {4, 2}, true);
        QCOMPARE(filledImage.texels[0] & 0xffffff, 0xff0000);
        QCOMPARE(filledImage.texels[1] & 0xffffff, packSrgb(Vec3(220, 50, 50) / 255.0f));
    }
};

} // namespace raygrove

int texture_loader_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TextureLoaderTest>(argc, argv);
}

#include "texture_loader_test.moc"
