// The registry of all node types, and conversions from values to node parameters.
#pragma once

#include "core/trace/trace.h"

#include "core/nodes/sockets.h"

namespace raygrove::inline nodes {

const Registry& getRegistry();

/// Parses `spec` (sample:NAME or sample:NAME:key=value) into Sample Scene parameters. Throws Error.
QJsonObject parseSampleSpec(const QString& spec);
/// The parameters of a Camera node that outputs `camera`.
QJsonObject serializeCamera(const Camera& camera);
/// Also includes "up" if the resolved `camera` has an axis other than the default for `mesh`.
QJsonObject serializeCamera(const Camera& camera, const Mesh& mesh);
/// The value of the parameter "up" that selects `up`.
QString getUpAxisKey(UpAxis up);

/// The parameters of a Selection node for `ray`, given in the local coordinates of a mesh with `offset`.
QJsonObject serializeRay(const Ray& ray, DVec3 offset);

/// The parameters of a Heatmap or Selection node that correspond to `query` and `options`.
QJsonObject serializeTraversalOptions(Query query, const TraversalOptions& options);

/// Generates at most one ray per pixel, in row-major order. A null `camera` selects the automatic camera.
RaySet generateImageRays(const std::shared_ptr<const Tree>& tree, const std::shared_ptr<const Camera>& camera,
                         RayKind kind, glm::ivec2 size, Progress& progress);

/// Each function is defined in the subdirectory of its node's category.
NodeType declareMeshFileNode();
NodeType declareSampleSceneNode();
NodeType declareCameraNode();
NodeType declareValueNode();
NodeType declareMaterialNode();
NodeType declareHideObjectsNode();
NodeType declareTransformNode();
NodeType declareJoinNode();
NodeType declareScatterNode();
NodeType declareSubdivideNode();
NodeType declareDecimateNode();
NodeType declareRepairMeshNode();
NodeType declareBvhNode();
NodeType declareKdTreeNode();
NodeType declareGridNode();
NodeType declareOctreeNode();
NodeType declareTwoLevelNode();
NodeType declareExtractBlasNode();
NodeType declareBruteForceNode();
NodeType declareTreeFileNode();
NodeType declareEditSplitNode();
NodeType declareRepairTreeNode();
NodeType declareRenderNode();
NodeType declareHeatmapNode();
NodeType declareDifferenceNode();
NodeType declareBoxesNode();
NodeType declareHitMismatchNode();
NodeType declareIcicleNode();
NodeType declareInsetNode();
NodeType declareAnnotationNode();
NodeType declareLayoutNode();
NodeType declareStatisticsNode();
NodeType declareDiagnosticsNode();
NodeType declareObjectCostsNode();
NodeType declareInstanceCostsNode();
NodeType declareSplitRegretNode();
NodeType declareSweepNode();
NodeType declareSceneEntryNode();
NodeType declareResultsNode();
NodeType declareFormatTableNode();
NodeType declareTreeDiffNode();
NodeType declareMemoryTrafficNode();
NodeType declareSelectionNode();
NodeType declareRayFileNode();
NodeType declareHitFileNode();
NodeType declareRaySetNode();
NodeType declareVerifyNode();
NodeType declareMeshReportNode();
NodeType declarePlotNode();
NodeType declareViewerNode();
NodeType declareExportFigureNode();
NodeType declareSaveTreeNode();
NodeType declareSaveBoxesNode();
NodeType declareTreeReportNode();
NodeType declareSaveMeshNode();
NodeType declareSaveRaysNode();
NodeType declareRerouteNode();
NodeType declareGroupNode();
NodeType declareDrawingNode();
NodeType declareAnimateNode();
NodeType declareUpdateNode();
NodeType declareUpdateCostsNode();
NodeType declareFlatViewNode();
NodeType declareTreeDiagramNode();
NodeType declareHeatSummaryNode();
NodeType declareLidarNode();
NodeType declarePlaybackNode();
NodeType declareFaultInjectionNode();
NodeType declareSlabTestNode();
NodeType declareVolumesNode();
NodeType declareRangeQueryNode();

} // namespace raygrove::inline nodes
