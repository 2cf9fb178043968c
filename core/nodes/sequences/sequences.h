// Generates the frames of each kind of sequence from the graph upstream of an Export node.
#pragma once

#include "core/figure/animation/sequence.h"
#include "core/graph/evaluator.h"

namespace raygrove::inline nodes {

enum class SequenceKind { Turntable, Levels, Steps, Splits, Motion, Parameter };

struct SequenceSettings {
    SequenceKind kind = SequenceKind::Turntable;
    int turntableFrameCount = 36;
    std::optional<int> maxFrameCount; ///< If unset, only a build's splits are limited.
    std::optional<double> frameRate;  ///< If unset, it depends on `kind`.
    QString variation;                ///< For `Parameter`: "[NODE.]KEY=VALUES".
};

struct GraphSequence : Sequence {
    int64_t unlimitedFrameCount = 0; ///< Before `SequenceSettings::maxFrameCount` is applied.
};

/// If `variation` names a parameter that a group exposes, returns it with the member's id and key instead.
QString resolveVariation(const Graph& graph, const QString& variation);

/// Converts the inputs of the Export node to the view that it writes.
using ViewFactory = std::function<View(const NodeInputs& inputs, Progress& progress)>;

/// Throws Error if the graph has nothing that this kind animates.
GraphSequence makeSequence(const SequenceSettings& settings, const EvaluatedNode& exportNode,
                           const ViewFactory& makeView, Progress& progress);

} // namespace raygrove::inline nodes
