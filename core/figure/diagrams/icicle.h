// Icicle plot of a tree: one bar per node, with width proportional to its primitive reference count.
#pragma once

#include "core/analysis/subtree_metrics.h"
#include "core/figure/diagram.h"

namespace raygrove::inline figure {

enum class IcicleMetric { Cost, Overlap, Visits };

Text getLabel(IcicleMetric metric);

class Icicle : public Diagram {
public:
    /// `visitCounts` is required only for `IcicleMetric::Visits`.
    Icicle(std::shared_ptr<const Tree> tree, std::shared_ptr<const SubtreeMetrics> subtreeMetrics,
           IcicleMetric metric, std::shared_ptr<const std::vector<uint32_t>> visitCounts = {});

    /// Runs in time proportional to the number of visible bars, independent of the node count.
    TooltipProvider paint(const Canvas& canvas, const QRectF& area) const override;

    /// Returns the node's horizontal interval, normalized so that the root spans [0, 1].
    std::pair<double, double> computeNodeSpan(const NodePath& nodePath) const;

    std::pair<double, double> zoomRange{0, 1};

private:
    struct Bar {
        QRectF rect;
        uint32_t node;
    };

    std::vector<Bar> layOut(const QRectF& area) const;
    double computeMetricValue(uint32_t node) const;
    QRgb computeNodeColor(uint32_t node) const;

    std::shared_ptr<const Tree> m_tree;
    std::shared_ptr<const SubtreeMetrics> m_subtreeMetrics;
    IcicleMetric m_metric;
    std::shared_ptr<const std::vector<uint32_t>> m_visitCounts;
};

} // namespace raygrove::inline figure
