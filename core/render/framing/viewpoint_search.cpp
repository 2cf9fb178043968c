#include "core/render/framing/viewpoint_search.h"

#include "core/geometry/random.h"
#include "core/scene/camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <set>

namespace raygrove::inline render {
namespace {

constexpr float interiorFieldOfView = 54;

/// `azimuth` is 0 at the front, and 90° along +x. Both angles are in radians.
Vec3 makeDirection(UpAxis up, float azimuth, float elevation)
{
    const Vec3 upVector = getUpVector(up);
    const Vec3 front = glm::cross(Vec3(1, 0, 0), upVector);
    return std::cos(elevation) * (std::sin(azimuth) * Vec3(1, 0, 0) + std::cos(azimuth) * front) +
           std::sin(elevation) * upVector;
}

/// A sample seen at a grazing angle covers few pixels. One seen from behind suggests an eye inside a solid.
float computeSampleWeight(const DetailSample& sample, Vec3 eye, float backfaceWeight)
{
    const float cosine =
        glm::dot(sample.normal, eye - sample.point) / std::max(glm::distance(eye, sample.point), 1e-9f);
    return sample.weight * (0.3f + 0.7f * std::abs(cosine)) * (cosine < 0 ? backfaceWeight : 1);
}

void countVisibleSamples(ScoredViewpoint& result, const std::vector<DetailSample>& visibleSamples)
{
    for (const DetailSample& sample : visibleSamples) {
        result.enclosedCount += sample.isEnclosed;
        result.exposedCount += !sample.isEnclosed && !sample.isOnShell;
    }
}

/// Whether a good part of what is below `eye` is one level plane, as in a room or a street.
bool hasFloorBelow(const VisibilityProbe& probe, Vec3 eye, UpAxis up)
{
    const Vec3 upVector = getUpVector(up);
    const std::vector<Ray> rays = ProbeView{eye, -upVector, {1, 0, 0}, 1}.generateRays();
    std::vector<float> heights;
    for (const auto& [ray, hit] : std::views::zip(rays, probe.traceRays(rays)))
        if (hit && std::abs(glm::dot(probe.getNormal(hit), upVector)) > 0.99f)
            heights.push_back(glm::dot(ray.at(hit.t), upVector));
    return std::ranges::any_of(heights, [&](float height) {
        const auto isCoplanar = [&](float other) { return std::abs(other - height) < 0.005f; };
        return 6 * size_t(std::ranges::count_if(heights, isCoplanar)) > rays.size();
    });
}

/// Returns the fraction of `rays` that hit a back face.
float measureBackfaceFraction(const VisibilityProbe& probe, std::span<const Ray> rays)
{
    float backfaceCount = 0;
    for (const auto& [ray, hit] : std::views::zip(rays, probe.traceRays(rays)))
        backfaceCount += hit && glm::dot(probe.getNormal(hit), ray.direction) > 0;
    return backfaceCount / rays.size();
}

/// The walls of a room can face outward too, so a floor is what tells it from a solid.
void classifySurroundings(ScoredViewpoint& result, const VisibilityProbe& probe, Vec3 eye, UpAxis up)
{
    Random random;
    std::array<Ray, 64> rays;
    std::ranges::generate(rays, [&] { return Ray{eye, 0, random.sampleUnitSphere()}; });
    result.hasFloor = hasFloorBelow(probe, eye, up);
    result.isInsideSolid = !result.hasFloor && measureBackfaceFraction(probe, rays) > 0.7f;
}

/// Frames the subject from `direction`.
ScoredViewpoint evaluateExteriorDirection(const VisibilityProbe& probe, UpAxis up, Vec3 direction)
{
    const Camera camera = frameBoundsTightly({.automatic = false, .position = direction, .up = up},
                                             probe.subjectBounds(), DVec3(0));
    // The eye stays in front of a sky box or a wall that lies outside the subject's bounding sphere.
    const float framingDistance = glm::length(camera.position);
    const Hit backdropHit =
        probe.traceRays(std::array{Ray{Vec3(0), 0.51f, direction, framingDistance}}).front();
    const Vec3 eye = direction * (backdropHit ? 0.98f * backdropHit.t : framingDistance);

    ScoredViewpoint result{
        {probe.toFilePoint(eye), probe.toFilePoint(Vec3(0)), camera.fieldOfView, {}, camera.aspectRatio}};
    const std::vector<DetailSample> visibleSamples = probe.findVisibleSamples(eye, probe.samples());
    for (const DetailSample& sample : visibleSamples)
        result.score += computeSampleWeight(sample, eye, 1);
    countVisibleSamples(result, visibleSamples);
    return result;
}

struct InteriorPose {
    Vec3 eye;
    float azimuth, elevation;
};

struct InteriorCandidate : ScoredViewpoint {
    InteriorPose pose;
};

InteriorCandidate evaluateInteriorPose(const VisibilityProbe& probe, UpAxis up, const InteriorPose& pose)
{
    const ProbeView view{pose.eye, makeDirection(up, pose.azimuth, pose.elevation), getUpVector(up),
                         std::tan(glm::radians(interiorFieldOfView / 2))};
    InteriorCandidate result{{}, pose};
    const std::vector<DetailSample> visibleSamples = probe.findVisibleSamples(view);
    std::vector<float> distances;
    Vec3 directionSum(0);
    for (const DetailSample& sample : visibleSamples) {
        if (sample.isOnShell)
            continue;
        result.score += computeSampleWeight(sample, pose.eye, 0.2f);
        distances.push_back(std::max(glm::distance(sample.point, pose.eye), 1e-3f));
        directionSum += (sample.point - pose.eye) / distances.back();
    }
    if (distances.empty())
        return result;
    countVisibleSamples(result, visibleSamples);
    const auto median = distances.begin() + distances.size() / 2;
    std::ranges::nth_element(distances, median);
    const float targetDistance = *median;
    result.viewpoint = {probe.toFilePoint(pose.eye),
                        probe.toFilePoint(pose.eye + targetDistance * view.forward), interiorFieldOfView};

    // Penalize the image area that is taken by a nearby obstacle, such as a pillar, or by the background.
    float wastedFraction = 0;
    for (const Hit& hit : probe.traceRays(view.generateRays()))
        wastedFraction += (hit ? std::max(0.0f, 1 - hit.t / (0.5f * targetDistance)) : 0.3f) / raysPerTile;
    // The detail should spread over the image. This is its RMS angle from its mean direction, in radians.
    const float spread = std::sqrt(std::max(0.0f, 2 - 2 * glm::length(directionSum) / distances.size()));
    result.score *= std::min(1.0f, spread / 0.22f);
    // An observer is in the lower part of a space.
    const Aabb& bounds = probe.subjectBounds();
    const float height =
        glm::dot(pose.eye - bounds.min, view.up) / std::max(glm::dot(bounds.size(), view.up), 1e-9f);
    result.score *= std::pow(1 - wastedFraction, 4.0f) * (1 - std::max(0.0f, height - 0.4f));
    return result;
}

/// Stochastic hill climbing, with a decreasing step size.
InteriorCandidate refineInteriorPose(const VisibilityProbe& probe, UpAxis up, InteriorCandidate best)
{
    constexpr int stepCount = 32;
    const Aabb& bounds = probe.subjectBounds();
    Random random;
    for (int step = 0; step < stepCount; ++step) {
        const float stepSize = 1 - 0.8f * step / stepCount;
        InteriorPose pose = best.pose;
        pose.eye = glm::clamp(pose.eye + 0.12f * stepSize * random.sampleUnitSphere() * bounds.size(),
                              0.96f * bounds.min, 0.96f * bounds.max);
        pose.azimuth += stepSize * random.uniformFloat(-0.3f, 0.3f);
        pose.elevation =
            std::clamp(pose.elevation + stepSize * random.uniformFloat(-0.2f, 0.2f), -0.35f, 0.15f);
        if (InteriorCandidate candidate = evaluateInteriorPose(probe, up, pose); candidate.score > best.score)
            best = std::move(candidate);
    }
    return best;
}

bool isSimilarPose(const InteriorPose& a, const InteriorPose& b)
{
    return glm::distance(a.eye, b.eye) < 0.25f && std::cos(a.azimuth - b.azimuth) > 0.6f;
}

/// Returns at most three `candidates` in descending order of score, without those similar to a better one.
std::vector<InteriorCandidate> selectDistinctCandidates(std::vector<InteriorCandidate> candidates)
{
    std::ranges::stable_sort(candidates, std::greater(), &InteriorCandidate::score);
    std::vector<InteriorCandidate> selected;
    for (const InteriorCandidate& candidate : candidates)
        if (selected.size() < 3 && candidate.score > 0.3f * candidates.front().score &&
            std::ranges::none_of(selected, [&](const InteriorCandidate& other) {
                return isSimilarPose(candidate.pose, other.pose);
            }))
            selected.push_back(candidate);
    return selected;
}

} // namespace

ScoredViewpoint findExteriorViewpoint(const VisibilityProbe& probe, UpAxis up)
{
    std::optional<ScoredViewpoint> best;
    const auto tryDirection = [&](Vec3 direction, float preference) {
        ScoredViewpoint candidate = evaluateExteriorDirection(probe, up, direction);
        candidate.score *= preference;
        if (!best || candidate.score > best->score)
            best = std::move(candidate);
    };
    // A model's front is not measurable, so another side must show much more to replace the conventional one.
    const float frontAzimuth = std::atan(0.5f);
    const float frontElevation = std::atan(0.4f * std::cos(frontAzimuth));
    for (const auto& [azimuth, preference] : {std::pair{frontAzimuth, 1.0f},
                                              {-frontAzimuth, 0.8f},
                                              {1.1f, 0.75f},
                                              {-1.1f, 0.7f},
                                              {2.5f, 0.55f},
                                              {-2.5f, 0.55f}}) {
        tryDirection(makeDirection(up, azimuth, frontElevation), preference);
        tryDirection(makeDirection(up, azimuth, 0.75f), 0.8f * preference);
    }
    if (const std::optional<Vec3> opening = probe.openingDirection();
        opening && std::abs(glm::dot(*opening, Vec3(getUpVector(up)))) < 0.6f) {
        const int axis = getMaxAxis(glm::abs(*opening));
        const bool isAxisAligned = std::abs((*opening)[axis]) > 0.85f;
        tryDirection(isAxisAligned ? std::copysign(1.0f, (*opening)[axis]) * glm::mat3(1)[axis] : *opening,
                     1.5f);
    }
    return best.value_or(ScoredViewpoint());
}

std::vector<Vec3> findInteriorPoints(const VisibilityProbe& probe)
{
    constexpr int candidateCount = 160;
    constexpr size_t maxPointCount = 8;
    const auto enclosedSamples = probe.samples() | std::views::filter(&DetailSample::isEnclosed) |
                                 std::views::stride(5) | std::ranges::to<std::vector>();
    Random random;
    std::vector<std::pair<float, Vec3>> candidates;
    for (int index = 0; index < candidateCount; ++index) {
        const Vec3 point = 0.95f * random.samplePoint(probe.subjectBounds());
        float score = 0;
        for (const DetailSample& sample : probe.findVisibleSamples(point, enclosedSamples))
            score += computeSampleWeight(sample, point, 0.2f);
        if (score > 0)
            candidates.emplace_back(score, point);
    }
    std::ranges::stable_sort(candidates, std::greater(), &std::pair<float, Vec3>::first);
    return candidates | std::views::values | std::views::take(maxPointCount) | std::ranges::to<std::vector>();
}

std::vector<ScoredViewpoint> findInteriorViewpoints(const VisibilityProbe& probe,
                                                    std::span<const Vec3> startPoints, UpAxis up)
{
    constexpr int azimuthCount = 8;
    const Aabb& bounds = probe.subjectBounds();
    std::vector<InteriorCandidate> candidates;
    for (const Vec3 point : startPoints) {
        for (int index = 0; index < azimuthCount; ++index) {
            // Backing up to the nearest wall brings the most into view.
            const float azimuth = 2 * std::numbers::pi_v<float> * index / azimuthCount;
            const Ray backwardRay{point, 0, -makeDirection(up, azimuth, 0)};
            const float distance = std::min(probe.traceRays({&backwardRay, 1}).front().t, 0.5f);
            const Vec3 eye =
                glm::clamp(backwardRay.at(0.8f * distance), 0.96f * bounds.min, 0.96f * bounds.max);
            candidates.push_back(evaluateInteriorPose(probe, up, {eye, azimuth, -0.1f}));
        }
    }
    candidates = selectDistinctCandidates(std::move(candidates));
    for (InteriorCandidate& candidate : candidates)
        candidate = refineInteriorPose(probe, up, candidate);
    candidates = selectDistinctCandidates(std::move(candidates));
    for (InteriorCandidate& candidate : candidates)
        classifySurroundings(candidate, probe, candidate.pose.eye, up);
    return {candidates.begin(), candidates.end()};
}

bool showsScene(const VisibilityProbe& probe, const Viewpoint& viewpoint, UpAxis up,
                const ScoredViewpoint& exterior)
{
    const CameraBasis basis =
        computeCameraBasis({.position = viewpoint.position, .target = viewpoint.target, .up = up});
    const ProbeView view{probe.fromFilePoint(viewpoint.position), basis.forward, basis.up,
                         float(std::tan(glm::radians(viewpoint.fieldOfView / 2)))};
    // Also rejects NaN, which results from a target at the position.
    if (!(glm::length(view.eye) + glm::length(view.forward) + view.tanHalfFov < 1e9f))
        return false;

    const std::vector<Ray> rays = view.generateRays();
    const bool isInsideSubject = contains(probe.subjectBounds(), {view.eye, view.eye});
    if (isInsideSubject && probe.enclosedFraction() < 0.5f && measureBackfaceFraction(probe, rays) > 0.9f)
        return false;
    const size_t visibleCount = probe.findVisibleSamples(view).size();
    const float relativeSubjectSize = 0.5f / (glm::length(view.eye) * view.tanHalfFov);
    // A camera in a street or on a landscape also shows a small part of its scene, but that scene is wide and
    // low.
    const Vec3 size = probe.subjectBounds().size();
    const bool isCompact = glm::dot(size, Vec3(getUpVector(up))) > 0.5f * getMaxComponent(size);
    const float visibleRatio =
        visibleCount / std::max(1.0f, float(exterior.enclosedCount + exterior.exposedCount));
    const bool isCloseUp =
        relativeSubjectSize > 4 && visibleRatio < (hasFloorBelow(probe, view.eye, up) ? 0.125f : 0.25f);
    const bool cropsSubject = !isInsideSubject && relativeSubjectSize > 2 && visibleRatio < 0.67f;
    if (isCompact && (isCloseUp || cropsSubject))
        return false;
    auto hitTriangles =
        probe.traceRays(rays) | std::views::transform(&Hit::triangle) | std::ranges::to<std::set>();
    hitTriangles.erase(invalidTriangleIndex);
    return hitTriangles.size() >= 16 ||
           (relativeSubjectSize > 0.2f && visibleCount > probe.samples().size() / 20);
}

} // namespace raygrove::inline render
