// Graph edits that address a panel of a figure by its index in the output of a Viewer.
#pragma once

#include "core/figure/diagram_event.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

/// Moves a panel, with its caption, inset and annotations, to the position of another, as one undo step.
/// Panels that arrive on one link move together.
void movePanel(Document& document, const QString& viewerId, size_t fromIndex, size_t toIndex);

/// Adds and selects an Inset or Annotation node for one panel, after the Layout upstream of `viewerId`.
void addPanelNode(Document& document, const QString& viewerId, size_t panelIndex, const QString& type,
                  QJsonObject parameters);

/// Returns the Inset or Annotation node whose handle emitted `event`, or an empty string for any other event.
QString findPanelNode(const Document& document, const QString& viewerId, const DiagramEvent& event);

} // namespace raygrove::inline ui
