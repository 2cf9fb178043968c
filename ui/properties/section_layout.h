// Lays out a properties editor: a section for each node, in unscaled content coordinates.
#pragma once

#include "ui/controls/field.h"

namespace raygrove::inline ui {

struct PropertySection {
    Node node;
    const NodeType* type = nullptr;
    bool isExpanded = true;
    QRectF box, header, typeMenu, button, error, notes;
    /// The header of the panel with the parameters that the node itself does not show.
    QRectF moreHeader;
    bool isMoreExpanded = false;
    int changedMoreCount = 0; ///< The number of those parameters that differ from their default.
};

struct SectionLayout {
    std::vector<PropertySection> sections;
    std::vector<Field> fields;
    double height = 0;
};

struct SectionLayoutOptions {
    double width = 0;
    QJsonObject expandedStates; ///< By node ID; overrides whether a section is expanded.
    bool isOverview = false;    ///< Expands only the scene and accelerator nodes by default.
    bool expandsMoreByDefault = false;
};

SectionLayout layOutSections(const std::vector<const Node*>& nodes, Document& document,
                             const SectionLayoutOptions& options);

Text getSectionTitle(const PropertySection& section, const Document& document);
QString formatSectionNotes(const QString& id, Document& document);
/// The fold of "More settings" is a preference for each node type, so it applies to every graph.
QString makeMoreSettingsKey(const Node& node);

} // namespace raygrove::inline ui
