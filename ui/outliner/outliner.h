// Lists a scene's objects, and selects, hides, isolates and frames them.
#pragma once

#include "core/qt_support/task_runner.h"
#include "ui/controls/editor.h"
#include "ui/controls/table_export.h"
#include "ui/outliner/object_model.h"

#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QTableView>

namespace raygrove::inline ui {

class Outliner : public Editor, public TableSource {
public:
    explicit Outliner(Document& targetDocument);
    ~Outliner() override;

    Commands commands() override;
    QWidget* makeHeader() override;
    QJsonObject state() const override;
    void restoreState(const QJsonObject& state) override;
    std::optional<TableSnapshot> snapshotTable() const override;

    /// Whether the rows or a camera move are still being computed.
    bool isBusy() const { return m_listRunner.isBusy() || m_frameRunner.isBusy(); }

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    std::vector<StatusHint> idleHints() const override;
    bool event(QEvent* event) override;

private:
    void configureView();
    Commands makeSourceChoices();
    /// Follows the graph and its results.
    void updateSource();
    void updateRows();
    void showListing(TaskOutcome<ObjectListing> listing);
    void showPlaceholder(const Text& message);
    /// Copies the document's selection to the view.
    void updateSelection();
    void selectAdjacentRow(int rowDelta);
    /// These two return whether they consumed `event`.
    bool handleViewPress(const QMouseEvent& event);
    bool handleSearchKey(const QKeyEvent& event);

    Socket m_preferredSource, m_source;
    std::shared_ptr<const Mesh> m_mesh;
    QJsonObject m_filterParameters; ///< Those from which the model's filter was read.
    ObjectQuery m_query;
    bool m_isSyncingSelection = false;
    bool m_isVisibilityPress = false;

    ObjectModel* m_model = new ObjectModel(this);
    QTableView* m_view = new QTableView;
    QToolButton* m_sourceSelector = makeMenuButton({}, [this] { return makeSourceChoices(); });
    QLabel* m_placeholder = new QLabel;
    QLabel* m_summary = new QLabel;
    QPointer<QLineEdit> m_searchField;
    TaskRunner m_listRunner{WorkKind::Slice}, m_frameRunner{WorkKind::Slice};
};

} // namespace raygrove::inline ui
