// Positions the panels of a View, and draws the captions, headings, legend and color bars around them.
#pragma once

#include "core/figure/page/page_content.h"
#include "core/figure/page/placeholders.h"

namespace raygrove::inline figure {

class FigureLayout {
public:
    FigureLayout() = default;
    /// `size` is in device pixels. `view.page`, if set, is scaled to fit it, and overrides `requestedStyle`.
    FigureLayout(const View& view, QSize size, const FigureStyle& requestedStyle);

    const FigureStyle& style() const { return m_style; }
    const PageContent& content() const { return m_content; }
    bool hasPlotLegends() const { return m_hasPlotLegends; }

    /// These two are in device pixels.
    QRect pageRect() const { return m_pageRect; }
    QRect getPanelRect(size_t panelIndex) const;

    /// These are in figure units. A cell is a panel and its caption.
    QRectF getCellRect(size_t panelIndex) const;
    QRectF footerRect() const { return m_footerRect; }
    QRectF toFigureUnits(const QRect& pixelRect) const;

    /// `view` must be the one that was laid out.
    void paintPageElements(QPainter& painter, const View& view, const HeatGroups& groups,
                           const LiveValueProvider& getValue) const;

private:
    void fitPage(const Page& page);
    void reserveBottomStrips(const View& view);
    void reserveHeadings(const View& view);
    void layOutSharedLegend();
    void layOutGrid(int left, int top);
    int toPixels(double figureUnits) const { return qRound(figureUnits * m_style.scale); }
    void paintSharedLegend(QPainter& painter) const;

    FigureStyle m_style;
    PageContent m_content;
    QStringList m_sharedSeries;
    bool m_hasPlotLegends = true;
    int m_columnCount = 1, m_rowCount = 1;

    /// In device pixels. The grid is the area of the cells. `m_cellPitch` includes one gap.
    QRect m_pageRect, m_gridRect;
    QSize m_cellPitch;
    int m_gap = 0, m_panelCaptionHeight = 0;

    /// In figure units.
    QRectF m_legendRect, m_colorBarsRect, m_captionRect, m_footerRect;
    std::vector<QPointF> m_legendOffsets; ///< For each legend row, then each series, within `m_legendRect`.
};

} // namespace raygrove::inline figure
