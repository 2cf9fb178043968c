#include "core/trace/node_path.h"

#include "core/geometry/watertight.h"
#include "core/trace/traversal_data.h"

#include <charconv>

namespace raygrove::inline trace {

std::vector<uint32_t> computeReferenceCounts(const TreeStructure& tree)
{
    const auto root = NodeView::fromRoot(tree.accelerator);
    std::vector<uint32_t> referenceCounts(tree.mesh->triangleCount(), !root);
    if (root)
        root->visitDepthFirst([&](const NodeView& node) {
            for (const uint32_t triangle : node.triangles())
                ++referenceCounts[triangle];
            return true;
        });
    return referenceCounts;
}

const std::vector<uint32_t>& getParentIndices(const Tree& tree)
{
    std::vector<uint32_t>& parents = tree.traversalData()->parentIndices;
    std::call_once(tree.traversalData()->parentsOnceFlag,
                   [&] { parents = tree.accelerator.computeParentIndices(); });
    return parents;
}

const std::vector<uint32_t>& getReferenceCounts(const Tree& tree)
{
    tree.accelerator.requireSingleLevel();
    std::vector<uint32_t>& referenceCounts = tree.traversalData()->referenceCounts;
    std::call_once(tree.traversalData()->referenceCountsOnceFlag,
                   [&] { referenceCounts = computeReferenceCounts(tree); });
    return referenceCounts;
}

uint32_t countReferences(const Tree& tree, uint32_t triangle)
{
    const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>();
    if (!twoLevel)
        return getReferenceCounts(tree)[triangle];
    const Instance& instance = twoLevel->instancing->findInstance(triangle);
    const BlasData& data = (*tree.traversalData()->twoLevel->blasData)[instance.prototype];
    std::call_once(data.referenceCountsOnceFlag, [&] {
        data.referenceCounts = computeReferenceCounts((*twoLevel->blases)[instance.prototype]);
    });
    return data.referenceCounts[triangle - instance.firstTriangle];
}

NodePath getNodePath(const Tree& tree, uint32_t node)
{
    const auto root = NodeView::fromRoot(tree.accelerator);
    if (!root)
        return {};
    std::vector<uint32_t> ancestors;
    for (; node != 0; node = getParentIndices(tree)[node])
        ancestors.push_back(node);
    NodePath nodePath{*root};
    for (; !ancestors.empty(); ancestors.pop_back())
        nodePath.push_back(nodePath.back().getChild(ancestors.back() - nodePath.back().getChild(0).index));
    return nodePath;
}

std::string formatNodePath(const NodePath& nodePath)
{
    std::string path = nodePath.size() == 1 ? "/" : "";
    for (size_t level = 1; level < nodePath.size(); ++level)
        path += '/' + std::to_string(nodePath[level].index - nodePath[level - 1].getChild(0).index);
    return path;
}

NodePath findNodePath(const Tree& tree, std::string_view path)
{
    NodePath nodePath = path.starts_with('/') ? getNodePath(tree, 0) : NodePath();
    while (path.size() > 1 && !nodePath.empty()) {
        uint32_t childIndex = UINT32_MAX;
        const char* end = std::from_chars(path.data() + 1, path.data() + path.size(), childIndex).ptr;
        if (path[0] != '/' || childIndex >= nodePath.back().childCount())
            return {};
        nodePath.push_back(nodePath.back().getChild(childIndex));
        path.remove_prefix(end - path.data());
    }
    return nodePath;
}

NodePath findHitLeafPath(const Tree& tree, const Ray& ray, const Hit& hit)
{
    const auto root = NodeView::fromRoot(tree.accelerator);
    if (!hit || !root)
        return {};
    const Vec3 point = ray.at(hit.t);
    const float tolerance = tree.getPadding(hit.triangle) +
                            computeErrorMargin(tree.mesh->getTriangle(hit.triangle).bounds()) +
                            distanceRelativeError * (glm::length(point) + glm::length(ray.origin));
    const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>();
    const Instance* instance = twoLevel ? &twoLevel->instancing->findInstance(hit.triangle) : nullptr;
    const auto isOfInstance = [&](uint32_t entry) {
        return &twoLevel->getInstance(twoLevel->entries[entry]) == instance;
    };
    std::optional<uint32_t> leaf;
    root->visitDepthFirst([&](const NodeView& node) {
        if (leaf || computeIntersection(node.box, {point - tolerance, point + tolerance}).isEmpty())
            return false;
        if (std::ranges::contains(node.triangles(), hit.triangle) ||
            std::ranges::any_of(node.entries(), isOfInstance))
            leaf = node.index;
        return true;
    });
    return leaf ? getNodePath(tree, *leaf) : NodePath();
}

} // namespace raygrove::inline trace
