// Ranks a tree's subtrees and objects by how much more they cost the selected heatmap region's rays than the
// image's average ray.
#pragma once

#include "core/qt_support/async_value.h"
#include "ui/controls/table_view.h"
#include "ui/document/document.h"

#include <QLabel>

namespace raygrove::inline ui {

class RegionPage : public QWidget {
public:
    explicit RegionPage(Document& document);

    /// Measures `tree`, which may be null, with the document's region.
    void setTree(const std::shared_ptr<const Tree>& tree);
    /// The table of subtrees. Null while the analysis is running.
    const Table* table() const { return m_result ? m_result->subtrees.get() : nullptr; }

private:
    struct Result {
        Text summary;
        std::shared_ptr<const Table> subtrees, objects;
    };

    void showResult();

    Document& m_document;
    std::shared_ptr<const Tree> m_tree;
    std::shared_ptr<const ImageRegion> m_region;
    QLabel* m_headline = new QLabel;
    TableView *m_subtreeView, *m_objectView;
    TaskRunner m_framingRunner;
    AsyncValue<Result> m_result{[this] { showResult(); }};
};

} // namespace raygrove::inline ui
