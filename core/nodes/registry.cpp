#include "core/nodes/registry.h"
#include "core/nodes/teaching/illustrations.h"

namespace raygrove::inline nodes {

const Registry& getRegistry()
{

    static const Registry instance{
        {declareMeshFileNode(),      declareSampleSceneNode(),    declareDrawingNode(),
         declareCameraNode(),        declareValueNode(),          declareSceneEntryNode(),
         declareMaterialNode(),      declareHideObjectsNode(),    declareTransformNode(),
         declareJoinNode(),          declareScatterNode(),        declareSubdivideNode(),
         declareDecimateNode(),      declareRepairMeshNode(),     declareAnimateNode(),
         declareBvhNode(),           declareKdTreeNode(),         declareGridNode(),
         declareOctreeNode(),        declareTwoLevelNode(),       declareExtractBlasNode(),
         declareBruteForceNode(),    declareTreeFileNode(),       declareEditSplitNode(),
         declareRepairTreeNode(),    declareUpdateNode(),         declareRenderNode(),
         declareHeatmapNode(),       declareDifferenceNode(),     declareBoxesNode(),
         declareHitMismatchNode(),   declareIcicleNode(),         declareFlatViewNode(),
         declareTreeDiagramNode(),   declareInsetNode(),          declareAnnotationNode(),
         declareLayoutNode(),        declareStatisticsNode(),     declareDiagnosticsNode(),
         declareObjectCostsNode(),   declareInstanceCostsNode(),  declareSplitRegretNode(),
         declareSweepNode(),         declareResultsNode(),        declareFormatTableNode(),
         declareMemoryTrafficNode(), declareTreeDiffNode(),       declareSelectionNode(),
         declareRayFileNode(),       declareHitFileNode(),        declareRaySetNode(),
         declareVerifyNode(),        declareMeshReportNode(),     declareHeatSummaryNode(),
         declareUpdateCostsNode(),   declareLidarNode(),          declarePlotNode(),
         declarePlaybackNode(),      declareFaultInjectionNode(), declareSlabTestNode(),
         declareVolumesNode(),       declareRangeQueryNode(),     declareAlgorithmViewNode(),
         declareTriangleTestNode(),  declareSahTermsNode(),       declareCentroidBinsNode(),
         declareMortonCodesNode(),   declareNodeArrayNode(),      declareSecondaryRaysNode(),
         declareObjectSpaceNode(),   declareViewerNode(),         declareExportFigureNode(),
         declareSaveTreeNode(),      declareSaveBoxesNode(),      declareTreeReportNode(),
         declareSaveMeshNode(),      declareSaveRaysNode(),       declareRerouteNode(),
         declareGroupNode()}};
    return instance;
}

} // namespace raygrove::inline nodes
