// Translates the events of a figure's handles into node parameters.
#pragma once

#include "core/figure/diagram_event.h"

#include <QJsonObject>
#include <QString>

namespace raygrove::inline nodes {

struct ParameterEdit {
    QString nodeType;
    QJsonObject parameters;
    /// For a Selection node: if set, the edit makes this the inspected tree.
    std::shared_ptr<const Tree> tree;
};

ParameterEdit makeParameterEdit(const DiagramEvent& event);

} // namespace raygrove::inline nodes
