#include "core/render/ray_image.h"

#include "core/geometry/random.h"
#include "tests/support/run_test.h"

namespace raygrove {

class RayImageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cameraRaysGiveTheirSize_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<bool>("isOrthographic");
        for (const QSize size : {QSize(160, 100), QSize(8, 40), QSize(300, 2)})
            for (const bool isOrthographic : {false, true})
                QTest::addRow("%dx%d, %d", size.width(), size.height(), isOrthographic)
                    << size << isOrthographic;
    }

    void cameraRaysGiveTheirSize()
    {
        QFETCH(const QSize, size);
        QFETCH(const bool, isOrthographic);
        std::vector<Ray> rays;
        for (int y = 0; y < size.height(); ++y) {
            for (int x = 0; x < size.width(); ++x) {
                const Vec3 point = Vec3(x - size.width() / 2.0, y - size.height() / 2.0, 0) / 100.0f;
                rays.push_back(isOrthographic ? Ray{point, 0, {0, 0, 1}}
                                              : Ray{Vec3(3), 0, point + Vec3(0, 0, 1)});
            }
        }
        QVERIFY(inferImageSize(rays) == glm::ivec2(size.width(), size.height()));
        rays.pop_back();
        QVERIFY(!inferImageSize(rays));
    }

    void randomRaysAreNoImage()
    {
        Random random(1);
        std::vector<Ray> rays(5040);
        for (Ray& ray : rays)
            ray.direction = random.sampleUnitSphere();
        QVERIFY(!inferImageSize(rays));
    }
};

} // namespace raygrove

int ray_image_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::RayImageTest>(argc, argv);
}

#include "ray_image_test.moc"
