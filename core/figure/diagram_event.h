// The events that a figure's handles emit. Positions are in the coordinates of the mesh file or the 2D
// canvas.
#pragma once

#include "core/trace/tree.h"

#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace raygrove::inline figure {

namespace events {

struct NodeSelected {
    std::shared_ptr<const Tree> tree;
    uint32_t node = 0;
    bool clearsRay = false;
};

/// Replaces the selected ray with an unbounded one through `tree`.
struct RayCast {
    std::shared_ptr<const Tree> tree;
    DVec3 origin{0}, direction{0};
};

/// The diagram that defines a ray.
enum class RayOwner { Selection, SlabTest };

struct RayMoved {
    RayOwner owner = RayOwner::Selection;
    std::optional<DVec3> origin; ///< Unset if only `direction` changed.
    DVec3 direction{0};
};

struct SplitPlaneMoved {
    double position = 0;
};

struct DrawingEdited {
    std::vector<Vec3> vertices; ///< Three per triangle.
};

struct SlabBoxMoved {
    std::array<DVec3, 2> corners{};
};

struct QueryCenterMoved {
    DVec3 center{0};
};

struct SensorMoved {
    DVec3 position{0};
};

struct InsetMoved {
    glm::dvec2 center{0}; ///< Normalized panel coordinates in [0, 1].
    size_t panelIndex = 0;
};

struct AnnotationMoved {
    glm::dvec2 position{0}; ///< Normalized panel coordinates in [0, 1].
    size_t panelIndex = 0;
    size_t annotationIndex = 0; ///< Among the annotations of that panel.
    bool isTip = false;         ///< The tip of the arrow moved, and not the label.
};

} // namespace events

using DiagramEvent =
    std::variant<events::NodeSelected, events::RayCast, events::RayMoved, events::SplitPlaneMoved,
                 events::DrawingEdited, events::SlabBoxMoved, events::QueryCenterMoved, events::SensorMoved,
                 events::InsetMoved, events::AnnotationMoved>;

} // namespace raygrove::inline figure
