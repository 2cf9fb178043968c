// A lesson file on a small 2D scene.
#pragma once

#include <QByteArray>

namespace raygrove {

/// `lessonFields` is the JSON inside the "lesson" object, after its title. The tree has four leaves and
/// depth 2.
inline QByteArray makeLessonFile(const QByteArray& lessonFields)
{
    return R"({"format": "raygrove-graph", "version": 1, "nodes": [
{"id": "drawing", "type": "drawing", "parameters": {"triangles": "0 0 1 0 0 1; 2 0 3 0 2 1; 5 0 6 0 5 1; 7 0 8 0 7 1"}},
{"id": "bvh", "type": "bvh", "parameters": {"leaf": 1, "ct": 0.1}},
{"id": "flat", "type": "flat_view", "parameters": {"level": 1}}, {"id": "view", "type": "viewer"},
{"id": "statistics", "type": "statistics"},
{"id": "selection", "type": "selection", "parameters": {"has_ray": true, "origin": [-1, 0.5, 0], "direction": [1, 0, 0]}}],
"links": [{"from": ["drawing", "mesh"], "to": ["bvh", "mesh"]}, {"from": ["bvh", "tree"], "to": ["flat", "tree"]},
{"from": ["bvh", "tree"], "to": ["selection", "trees"]}, {"from": ["bvh", "tree"], "to": ["statistics", "trees"]},
{"from": ["flat", "view"], "to": ["view", "views"]}], "lesson": {"title": "Four triangles", )" +
           lessonFields + "}}";
}

} // namespace raygrove
