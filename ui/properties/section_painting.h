// Paints a section of a properties editor, except for its fields.
#pragma once

#include "ui/properties/section_layout.h"

namespace raygrove::inline ui {

/// `painter` and `pointer` use the coordinates of the layout.
void paintSection(QPainter& painter, const PropertySection& section, Document& document,
                  std::optional<QPointF> pointer);

} // namespace raygrove::inline ui
