#include "core/figure/diagrams/hit_map.h"

#include "core/qt_support/translation.h"
#include "core/render/ray_image.h"

#include <QImage>

#include <cmath>

namespace raygrove::inline figure {
namespace {

QRgb getOutcomeColor(HitOutcome outcome)
{
    constexpr std::array<QRgb, hitOutcomeCount> colors{0,        0,        0xffe020, marks::error,
                                                       0x2fa8ff, 0xff9a1e, 0x27d67c, 0xd060ff};
    return colors[std::to_underlying(outcome)] | 0xff000000;
}

class HitMap final : public Diagram, public std::enable_shared_from_this<HitMap> {
public:
    HitMap(std::shared_ptr<const Tree> tree, const HitTableComparison& comparison, Text caption)
        : m_tree(std::move(tree)), m_caption(std::move(caption))
    {
        const std::optional<glm::ivec2> size = inferImageSize(comparison.rays);
        if (!size)
            return;
        m_rays.assign_range(comparison.rays);
        m_outcomes = comparison.outcomes;
        m_image = QImage(size->x, size->y, QImage::Format_RGB32);
        for (size_t index = 0; index < m_rays.size(); ++index) {
            ++m_outcomeCounts[std::to_underlying(m_outcomes[index])];
            m_image.setPixel(index % size->x, index / size->x,
                             shadePixel(index, comparison.exactHits[index]));
        }
    }

    TooltipProvider paint(const Canvas& canvas, const QRectF& area) const override
    {
        QPainter& painter = canvas.painter;
        painter.setPen(canvas.style.text);
        painter.setFont(canvas.style.makeFont(12));
        QRectF body = area.adjusted(8, 6, -8, -6);
        QRectF captionRect;
        painter.drawText(body, Qt::AlignHCenter | Qt::TextWordWrap, localize(m_caption), &captionRect);
        body.setTop(captionRect.bottom() + 6);
        if (m_image.isNull()) {
            painter.setPen(canvas.style.secondaryText);
            painter.drawText(
                body, Qt::AlignCenter | Qt::TextWordWrap,
                localize(Text::tr("The rays are not one for each pixel of a camera, in row-major "
                                  "order. The Mismatches table lists the wrong ones.")));
            return {};
        }
        body.setBottom(paintLegend(canvas, body) - 4);
        if (body.isEmpty())
            return {};
        QRectF target({}, QSizeF(m_image.size()).scaled(body.size(), Qt::KeepAspectRatio));
        target.moveCenter(body.center());
        paintImage(canvas, target);

        const auto findRay = [target, size = m_image.size()](QPointF point) -> std::optional<size_t> {
            const QPointF pixel = (point - target.topLeft()) * size.width() / target.width();
            if (!target.contains(point))
                return std::nullopt;
            return size_t(std::min<int>(pixel.y(), size.height() - 1)) * size.width() +
                   std::min<int>(pixel.x(), size.width() - 1);
        };
        const auto castRay = [findRay, self = shared_from_this()](QPointF point) {
            return findRay(point).transform([&](size_t index) -> DiagramEvent {
                const Ray& ray = self->m_rays[index];
                return events::RayCast{self->m_tree, DVec3(ray.origin) + self->m_tree->mesh->offset,
                                       ray.direction};
            });
        };
        canvas.hitRegions.handles.push_back({target, castRay, true});
        return [findRay, self = shared_from_this()](QPointF point) {
            const std::optional<size_t> index = findRay(point);
            return index
                       ? localize(Text::tr("Ray %1: %2").arg(*index).arg(getLabel(self->m_outcomes[*index])))
                       : QString();
        };
    }

private:
    QRgb shadePixel(size_t index, const Hit& hit) const
    {
        if (isMismatch(m_outcomes[index]))
            return getOutcomeColor(m_outcomes[index]);
        if (!hit)
            return qRgb(24, 24, 26);
        const float cosine = glm::dot(m_tree->mesh->getTriangle(hit.triangle).normal(),
                                      Vec3(glm::normalize(DVec3(m_rays[index].direction))));
        const int gray = 60 + static_cast<int>(150 * std::abs(cosine));
        return qRgb(gray, gray, gray);
    }

    void paintImage(const Canvas& canvas, const QRectF& target) const
    {
        // An integer magnification keeps the pixels sharp in PDF and SVG viewers, which interpolate.
        const double magnification = canvas.style.scale * target.width() / m_image.width();
        canvas.painter.drawImage(target, m_image.scaled(m_image.size() * std::ceil(magnification)));
        // A few wrong pixels would be easy to overlook.
        constexpr size_t maxCircleCount = 50;
        if (m_rays.size() - m_outcomeCounts[0] - m_outcomeCounts[1] > maxCircleCount)
            return;
        canvas.painter.setBrush(Qt::NoBrush);
        const double pixelSize = target.width() / m_image.width();
        for (size_t index = 0; index < m_outcomes.size(); ++index) {
            if (!isMismatch(m_outcomes[index]))
                continue;
            const size_t row = index / m_image.width();
            canvas.painter.setPen(QPen(QColor(getOutcomeColor(m_outcomes[index])), 1.2));
            canvas.painter.drawEllipse(target.topLeft() +
                                           pixelSize * QPointF(index % m_image.width() + 0.5, row + 0.5),
                                       5 + pixelSize, 5 + pixelSize);
        }
    }

    /// Paints an entry for each kind of mismatch at the bottom of `area`. Returns the top of the legend.
    double paintLegend(const Canvas& canvas, const QRectF& area) const
    {
        constexpr double lineHeight = 16;
        canvas.painter.setFont(canvas.style.makeFont(11));
        QPointF position(area.left(), area.bottom() - lineHeight);
        for (size_t index = 0; index < hitOutcomeCount; ++index) {
            const auto outcome = static_cast<HitOutcome>(index);
            if (!isMismatch(outcome) || m_outcomeCounts[index] == 0)
                continue;
            const QString text = localize(
                Text::tr("%1: %2").arg(getLabel(outcome)).arg(Text::fromCount(m_outcomeCounts[index])));
            const double width = canvas.painter.fontMetrics().horizontalAdvance(text) + 28;
            if (position.x() + width > area.right() && position.x() > area.left())
                position = {area.left(), position.y() - lineHeight};
            canvas.painter.fillRect(QRectF(position + QPointF(0, 3), QSizeF(10, 10)),
                                    getOutcomeColor(outcome));
            canvas.painter.drawText(QRectF(position + QPointF(14, 0), QSizeF(width, lineHeight)),
                                    Qt::AlignVCenter, text);
            position.rx() += width;
        }
        return position.y();
    }

    std::shared_ptr<const Tree> m_tree;
    Text m_caption;
    std::vector<Ray> m_rays;
    std::vector<HitOutcome> m_outcomes;
    std::array<size_t, hitOutcomeCount> m_outcomeCounts{};
    QImage m_image; ///< Null if the rays are not an image's.
};

} // namespace

Text getLabel(HitOutcome outcome)
{
    return std::array{Text::tr("Match"),           Text::tr("Within rounding"),
                      Text::tr("Leak at an edge"), Text::tr("Missed hit"),
                      Text::tr("Spurious hit"),    Text::tr("Not the closest hit"),
                      Text::tr("Wrong triangle"),  Text::tr("Wrong distance")}[std::to_underlying(outcome)];
}

std::shared_ptr<const Diagram> makeHitMap(std::shared_ptr<const Tree> tree,
                                          const HitTableComparison& comparison, Text caption)
{
    return std::make_shared<HitMap>(std::move(tree), comparison, std::move(caption));
}

} // namespace raygrove::inline figure
