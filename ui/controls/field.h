// UI controls for node parameters. Fields are custom-painted rather than widgets, so they scale to hundreds
// of nodes and are shared by Properties and the node editor.
#pragma once

#include "ui/controls/editor.h"

namespace raygrove::inline ui {

inline constexpr double fieldHeight = 20;

struct Field {
    QString node;
    const Parameter* parameter = nullptr;
    QRectF rect;        ///< In the editor's scene coordinates.
    int component = -1; ///< Vector component index, or -1 for other kinds.
    bool isDriven = false;
    /// Whether choice and file fields also draw their label, which requires a wider `rect`.
    bool isLabeled = false;

    Socket socket() const { return {node, parameter->key}; }
};

/// Appends the parameter's fields to `fields`, one per row starting at `rowRect`, and advances `rowRect` past
/// them.
void layOutFields(std::vector<Field>& fields, Field prototype, QRectF& rowRect);

void paintField(QPainter& painter, const Field& field, const Document& document, bool isHovered);
/// Paints a push button in the field style.
void paintButton(QPainter& painter, const QRectF& rect, const QString& text, bool isHovered);
/// Paints a chevron that points right, or down if `pointsDown` is true.
void paintChevron(QPainter& painter, QPointF center, bool pointsDown, const QColor& color);
void paintElidedText(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text);
QString formatFieldToolTip(const Field& field, const Document& document);

/// Returns the choices of a `Choice` parameter, or otherwise the `options` of the node's first input.
std::vector<Choice> getFieldChoices(const Field& field, const Document& document);
/// Returns the field's scalar value or vector component; null means automatic.
QJsonValue getFieldNumber(const Field& field, const Document& document);

/// Returns the text that the field displays for its value.
QString formatFieldValue(const Field& field, const Document& document);
/// Includes the axis of a vector component.
QString formatFieldLabel(const Field& field);
/// Returns the part of `field.rect` that displays the value.
QRectF getFieldValueRect(const Field& field);

/// `pixelRect` is the field's rectangle in widget coordinates.
PaintedControl makeFieldControl(const Field& field, const QRectF& pixelRect, Editor& editor);
/// Handles a left button press on `field`.
std::unique_ptr<Gesture> handleFieldPress(const Field& field, const QRectF& pixelRect, Editor& editor);
/// Opens the context menu that resets the parameter to its default value.
void popUpFieldMenu(const Field& field, Editor& editor);
/// Opens a file dialog for the path of node `id`; also used to relink a missing file. Returns whether a file
/// was selected.
bool chooseFile(const QString& id, Document& document, QWidget* parent);
/// Returns a file dialog name filter such as "Meshes (*.obj *.ply)".
QString makeFileFilter(const Text& title, const QStringList& extensions);
/// Returns the path that a save dialog proposes: the name of the graph or its scene, followed by "-" and
/// `nameSuffix` unless that is empty, in the directory of the graph or its mesh.
QString proposeOutputPath(const Document& document, const QString& nameSuffix, const QString& extension);
/// Prompts for an output path and appends the extension if it is omitted. Returns an empty string on cancel.
QString promptSavePath(QWidget* parent, const Text& title, const QString& initialPath,
                       const QStringList& extensions);

} // namespace raygrove::inline ui
