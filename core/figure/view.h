// Resolution-independent description of a figure. Viewports and exports render it with the same code.
#pragma once

#include "core/figure/diagram.h"

#include "core/render/progressive_renderer.h"
#include "core/scene/objects.h"
#include "core/table/table.h"

#include <QSizeF>

namespace raygrove::inline figure {

enum class HiddenLines { Dimmed, Hidden, Visible };

enum class BoxColoring { Level, Sibling, Cost };

struct BoxSettings {
    int firstLevel = 0;
    int lastLevel = 4;
    HiddenLines hiddenLines = HiddenLines::Dimmed;
    bool showSplitPlanes = false; ///< KD-tree only: draw the split planes that created those levels' cells.
    float lineWidth = 1.2f;       ///< Of the deepest level; the top levels are wider.
    BoxColoring coloring = BoxColoring::Level;
    float faceOpacity = 0;    ///< Of each of the deepest AABBs that are drawn.
    bool showOverlap = false; ///< Highlights the intersections of sibling AABBs at `lastLevel`.
    float renderFade = 0.25f; ///< The transparency of a shaded render under the lines.

    /// If set, draws only the nodes of this many splits in breadth-first order, and fills those of the last
    /// one.
    std::optional<size_t> splitCount;

    bool operator==(const BoxSettings&) const = default;
};

struct HeatScale {
    bool logarithmic = false;
    std::optional<double> lockedMax; ///< If unset, the scale fits all visible heatmaps of the same counter.

    bool operator==(const HeatScale&) const = default;
};

/// `Automatic` is the bottom corner that is farther from the magnified region.
enum class InsetCorner { Automatic, TopLeft, TopRight, BottomLeft, BottomRight };

struct Inset {
    Vec2 center; ///< Normalized panel coordinates in [0, 1], with y pointing down.
    float zoom;
    InsetCorner corner = InsetCorner::Automatic;
    double size = 0.42; ///< The side of the inset, relative to the shorter side of the panel.

    bool operator==(const Inset&) const = default;
};

struct ScenePanel {
    RenderRequest request;
    HeatScale scale;
    std::optional<BoxSettings> boxes;
    std::optional<Inset> inset;
    /// If set, a heatmap shows the change in its mean from that of this tree.
    std::shared_ptr<const Tree> pinnedTree;

    /// See `Camera::showsTopLevels`. A heatmap keeps its camera, so that its counts do not depend on an
    /// overlay.
    void setShowsTopLevels(bool showsTopLevels)
    {
        request.camera.showsTopLevels =
            showsTopLevels && std::holds_alternative<RenderSettings>(request.settings);
    }

    bool operator==(const ScenePanel&) const = default;
};

enum class PlotKind { Line, Bar, Scatter, Histogram, Grid };

struct PlotPanel {
    std::shared_ptr<const Table> table;
    PlotKind kind = PlotKind::Line;
    size_t xColumn = 0, yColumn = 0; ///< Column indices into `table`.
    /// Index of the column that groups rows into series or, for `PlotKind::Grid`, maps to color.
    std::optional<size_t> seriesColumn;
    bool logarithmicX = false, logarithmicY = false;

    bool operator==(const PlotPanel&) const = default;
};

using TablePanel = std::shared_ptr<const Table>;
using DiagramPanel = std::shared_ptr<const Diagram>;
using Panel = std::variant<ScenePanel, PlotPanel, TablePanel, DiagramPanel>;

inline constexpr size_t maxPanelCount = 64;

/// A label on a panel, with an optional arrow. Positions are normalized like `Inset::center`.
struct Annotation {
    size_t panelIndex = 0;
    QString text; ///< May contain placeholders; see expandPlaceholders().
    QPointF position;
    std::optional<QPointF> arrowTip;
    QRgb color = 0;

    bool operator==(const Annotation&) const = default;
};

enum class LegendMode { Shared, PerPanel, None };

/// Print layout with a fixed physical size and a font size in points.
struct Page {
    QSizeF sizeInMillimeters;
    double fontPointSize = 8;
    bool hasLabels = true; ///< Draws a caption below each panel.
    bool sharesColorBar = true;
    /// Captions and headings may contain placeholders. A scene's caption defaults to its tree's label.
    QStringList panelCaptions;
    QString caption;
    bool hasLetters = true; ///< Prefixes the panel captions with "(a)", "(b)" and so on.
    QStringList rowHeadings, columnHeadings;
    /// Where no headings are given, uses the tree or scene that all panels of a row or column share.
    bool hasAutomaticHeadings = true;
    LegendMode legend = LegendMode::Shared;
    Typeface typeface = Typeface::Interface;

    bool operator==(const Page&) const = default;
};

struct View {
    std::vector<Panel> panels;
    int columnCount = 0; ///< 0 selects the count that maximizes the panel size.
    /// If set, overlays two panels and shows the first up to this fraction of the width.
    std::optional<double> wipePosition;
    std::optional<Page> page;
    std::shared_ptr<const Selection> selection;
    std::shared_ptr<const ObjectNames> selectedObjects; ///< If set, these objects are outlined.
    /// The corners of the selected heatmap region, in mesh-local coordinates.
    std::optional<std::array<Vec3, 4>> regionCorners;
    std::vector<Annotation> annotations;
    /// If set, is drawn across the bottom of the figure, to describe a frame of a sequence.
    DiagramPanel footer;
    double footerHeight = 0; ///< In figure units.

    bool operator==(const View&) const = default;
};

} // namespace raygrove::inline figure
