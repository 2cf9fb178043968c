// Starter code for the BVH assignment; see README.md. It runs as it is, with one leaf and a linear search.
// Usage: starter scene.obj rays.csv NAME, which writes NAME.json and NAME.csv.
#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iostream>
#include <numeric>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace {

using Vector = std::array<double, 3>;
using Triangle = std::array<Vector, 3>;

struct Node {
    Vector min{INFINITY, INFINITY, INFINITY}, max{-INFINITY, -INFINITY, -INFINITY};
    std::vector<int> children;  ///< Indices into the node list; empty for a leaf.
    std::vector<int> triangles; ///< Indices into the mesh; empty for an interior node.
};

struct Ray {
    Vector origin, direction;
    double tMin, tMax;
};

struct Hit {
    int triangle; ///< -1 for a miss.
    double t;
};

Vector subtract(const Vector& a, const Vector& b)
{
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

double dot(const Vector& a, const Vector& b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vector cross(const Vector& a, const Vector& b)
{
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Möller-Trumbore intersection. Returns the distance, which may be negative, or nullopt for a miss.
std::optional<double> intersectTriangle(const Ray& ray, const Triangle& triangle)
{
    const Vector edge1 = subtract(triangle[1], triangle[0]);
    const Vector edge2 = subtract(triangle[2], triangle[0]);
    const Vector p = cross(ray.direction, edge2);
    const double determinant = dot(edge1, p);
    if (determinant == 0)
        return std::nullopt;
    const Vector offset = subtract(ray.origin, triangle[0]);
    const Vector q = cross(offset, edge1);
    const double u = dot(offset, p) / determinant;
    const double v = dot(ray.direction, q) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 ? std::optional(dot(edge2, q) / determinant) : std::nullopt;
}

/// Appends the subtree over the triangles `indices` to `nodes`, and returns the index of its root.
int buildNode(std::vector<Node>& nodes, const std::vector<Triangle>& mesh, std::vector<int> indices)
{
    const int nodeIndex = static_cast<int>(nodes.size());
    Node node;
    for (const int index : indices)
        for (const Vector& vertex : mesh[index])
            for (int axis = 0; axis < 3; ++axis) {
                node.min[axis] = std::min(node.min[axis], vertex[axis]);
                node.max[axis] = std::max(node.max[axis], vertex[axis]);
            }
    nodes.emplace_back(); // Reserves the index. Recursion invalidates references into `nodes`.
    // Task 1: unless `indices` is small, partition it and set node.children by recursion instead.
    node.triangles = std::move(indices);
    nodes[nodeIndex] = std::move(node);
    return nodeIndex;
}

Hit traceRay([[maybe_unused]] const std::vector<Node>& nodes, const std::vector<Triangle>& mesh,
             const Ray& ray)
{
    Hit closest{-1, ray.tMax};
    // Task 2: traverse `nodes` from the root, and test only the leaves whose AABBs the ray intersects.
    for (int index = 0; index < std::ssize(mesh); ++index)
        if (const auto t = intersectTriangle(ray, mesh[index]); t && *t > ray.tMin && *t < closest.t)
            closest = {index, *t};
    return closest;
}

std::vector<Triangle> readMesh(std::istream& stream)
{
    std::vector<Vector> vertices;
    std::vector<Triangle> mesh;
    for (std::string keyword; stream >> keyword;) {
        if (Vector vertex{}; keyword == "v" && stream >> vertex[0] >> vertex[1] >> vertex[2])
            vertices.push_back(vertex);
        if (std::array<size_t, 3> face{}; keyword == "f" && stream >> face[0] >> face[1] >> face[2])
            mesh.push_back({vertices.at(face[0] - 1), vertices.at(face[1] - 1), vertices.at(face[2] - 1)});
    }
    return mesh;
}

Ray parseRay(const std::string& line)
{
    std::istringstream cells(line);
    const auto readNumber = [&] {
        std::string cell;
        std::getline(cells, cell, ',');
        return std::stod(cell);
    };
    return {{readNumber(), readNumber(), readNumber()},
            {readNumber(), readNumber(), readNumber()},
            readNumber(),
            readNumber()};
}

void writeList(std::ostream& stream, const char* key, const auto& values)
{
    stream << '"' << key << "\": [";
    for (const char* separator = ""; const auto value : values)
        stream << std::exchange(separator, ", ") << value;
    stream << ']';
}

void writeTree(std::ostream& stream, const std::vector<Node>& nodes)
{
    stream << R"({"format": "raygrove-tree", "version": 1, "kind": "bvh", "nodes": [)";
    for (const char* separator = "\n"; const Node& node : nodes) {
        writeList(stream << std::exchange(separator, ",\n") << '{', "min", node.min);
        writeList(stream << ", ", "max", node.max);
        node.children.empty() ? writeList(stream << ", ", "triangles", node.triangles)
                              : writeList(stream << ", ", "children", node.children);
        stream << '}';
    }
    stream << "]}\n";
}

std::ofstream createFile(const std::string& path)
{
    std::ofstream file(path);
    if (!file)
        throw std::runtime_error("cannot write " + path);
    file.precision(9);
    return file;
}

} // namespace

int main(int argc, char** argv)
try {
    if (argc != 4)
        throw std::runtime_error("usage: starter scene.obj rays.csv NAME");
    std::ifstream meshFile(argv[1]);
    std::ifstream rayFile(argv[2]);
    if (!meshFile || !rayFile)
        throw std::runtime_error(std::string("cannot read ") + argv[meshFile ? 2 : 1]);
    const std::vector<Triangle> mesh = readMesh(meshFile);
    std::vector<int> indices(mesh.size());
    std::ranges::iota(indices, 0);
    std::vector<Node> nodes;
    buildNode(nodes, mesh, indices);
    std::ofstream treeFile = createFile(argv[3] + std::string(".json"));
    writeTree(treeFile, nodes);

    std::ofstream hitFile = createFile(argv[3] + std::string(".csv"));
    hitFile << "triangle,t\n";
    std::string line;
    for (std::getline(rayFile, line); std::getline(rayFile, line);) {
        const Hit hit = traceRay(nodes, mesh, parseRay(line));
        hitFile << hit.triangle << ',' << hit.t << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
