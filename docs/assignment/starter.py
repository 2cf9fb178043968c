"""Starter code for the BVH assignment; see README.md. It runs as it is, with one leaf and a linear search.

Usage: python3 starter.py scene.obj rays.csv NAME, which writes NAME.json and NAME.csv.
"""
import csv
import json
import sys
from dataclasses import dataclass, field

Vector = tuple[float, ...]
Triangle = tuple[Vector, ...]


@dataclass
class Node:
    min: Vector
    max: Vector
    children: list[int] = field(default_factory=list)  # Indices into the node list; empty for a leaf.
    triangles: list[int] = field(default_factory=list)  # Indices into the mesh; empty for an interior node.


@dataclass
class Ray:
    origin: Vector
    direction: Vector
    t_min: float
    t_max: float


def build_node(nodes: list[Node], mesh: list[Triangle], indices: list[int]) -> int:
    """Appends the subtree over the triangles `indices` to `nodes`, and returns the index of its root."""
    axes = list(zip(*(vertex for index in indices for vertex in mesh[index])))
    node = Node(tuple(map(min, axes)), tuple(map(max, axes)))
    node_index = len(nodes)
    nodes.append(node)
    # Task 1: unless `indices` is small, partition it and set node.children by recursion instead.
    node.triangles = indices
    return node_index


def trace_ray(nodes: list[Node], mesh: list[Triangle], ray: Ray) -> tuple[int, float]:
    """Returns the triangle and the distance of the closest hit. The triangle is -1 for a miss."""
    closest_triangle, closest_t = -1, ray.t_max
    # Task 2: traverse `nodes` from the root, and test only the leaves whose AABBs the ray intersects.
    for index, triangle in enumerate(mesh):
        t = intersect_triangle(ray, triangle)
        if t is not None and ray.t_min < t < closest_t:
            closest_triangle, closest_t = index, t
    return closest_triangle, closest_t


def subtract(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def intersect_triangle(ray: Ray, triangle: Triangle) -> float | None:
    """Möller-Trumbore intersection. Returns the distance, which may be negative, or None for a miss."""
    edge1, edge2 = subtract(triangle[1], triangle[0]), subtract(triangle[2], triangle[0])
    p = cross(ray.direction, edge2)
    determinant = dot(edge1, p)
    if determinant == 0:
        return None
    offset = subtract(ray.origin, triangle[0])
    q = cross(offset, edge1)
    u, v = dot(offset, p) / determinant, dot(ray.direction, q) / determinant
    return dot(edge2, q) / determinant if u >= 0 and v >= 0 and u + v <= 1 else None


def read_mesh(path: str) -> list[Triangle]:
    with open(path, encoding="utf-8") as file:
        lines = [line.split() for line in file if line.strip()]
    vertices = [tuple(map(float, words[1:4])) for words in lines if words[0] == "v"]
    return [tuple(vertices[int(word) - 1] for word in words[1:4]) for words in lines if words[0] == "f"]


def read_rays(path: str) -> list[Ray]:
    with open(path, encoding="utf-8") as file:
        rows = [tuple(map(float, row)) for row in list(csv.reader(file))[1:]]
    return [Ray(row[0:3], row[3:6], row[6], row[7]) for row in rows]


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    mesh_path, rays_path, name = sys.argv[1:]
    mesh = read_mesh(mesh_path)
    nodes: list[Node] = []
    build_node(nodes, mesh, list(range(len(mesh))))
    records = [{key: value for key, value in vars(node).items() if value} for node in nodes]
    with open(name + ".json", "w", encoding="utf-8") as file:
        json.dump({"format": "raygrove-tree", "version": 1, "kind": "bvh", "nodes": records}, file)
    with open(name + ".csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("triangle", "t"), *(trace_ray(nodes, mesh, ray) for ray in read_rays(rays_path))])


if __name__ == "__main__":
    main()
