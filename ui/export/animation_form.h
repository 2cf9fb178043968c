// The settings of an animation, as a form whose fields are generated from the Export node's parameters.
#pragma once

#include "ui/document/document.h"

#include <QComboBox>
#include <QFormLayout>
#include <QWidget>

namespace raygrove::inline ui {

class AnimationForm : public QWidget {
public:
    /// Initially shows Viewer `viewerId`, and the kind of sequence that suits it.
    AnimationForm(const Document& document, const QString& viewerId, std::function<void()> onChanged);

    /// Returns a copy of the document's graph with a new Export node for the settings. Throws Error if a
    /// field is invalid or the view is out of date.
    EvaluatedNode makeExportNode() const;

    QString sequenceKey() const { return readParameters(false).value("sequence").toString(); }

private:
    struct Row {
        const Parameter* parameter;
        QWidget* field;
    };

    void addRow(const Parameter& parameter, const QJsonValue& value);
    /// Throws Error if `validates` is set and a visible field is invalid. Other invalid fields are omitted.
    QJsonObject readParameters(bool validates) const;
    void updateVisibleRows();
    QString viewerId() const { return m_viewerBox->currentData().toString(); }

    const Document& m_document;
    std::function<void()> m_onChanged;
    QFormLayout* m_layout = new QFormLayout(this);
    QComboBox* m_viewerBox = new QComboBox;
    std::vector<Row> m_rows;
};

} // namespace raygrove::inline ui
