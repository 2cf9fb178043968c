#include "core/base/expression.h"
#include "core/base/number_parsing.h"
#include "ui/controls/field.h"
#include "ui/controls/search.h"

#include <glm/gtc/color_space.hpp>

#include <QColorDialog>
#include <cmath>

namespace raygrove::inline ui {
namespace {

void setFieldNumber(const Field& field, Document& document, QJsonValue value, bool isPreview)
{
    if (field.component >= 0) {
        QJsonArray vector = document.getParameter(field.socket()).toArray();
        vector = {vector.at(0).toDouble(), vector.at(1).toDouble(), vector.at(2).toDouble()};
        vector[field.component] = value;
        value = vector;
    }
    document.setParameter(field.socket(), value, isPreview);
}

QString makeControlId(const Field& field)
{
    return QString("field:%1:%2:%3").arg(field.node, field.parameter->key, QString::number(field.component));
}

/// Also rounds to 13 significant digits to remove the floating-point error of accumulated decimal steps.
double clampToRange(double number, const Parameter& parameter)
{
    return std::clamp(QString::number(number, 'g', 13).toDouble(), parameter.minimum, parameter.maximum);
}

/// Returns the field's value or, if that is automatic, the value from which a drag or a step starts.
double getInitialNumber(const Field& field, const Document& document)
{
    return getFieldNumber(field, document).toDouble(clampToRange(16, *field.parameter));
}

void stepFieldNumber(const Field& field, Document& document, int stepCount)
{
    const double number = getInitialNumber(field, document) + stepCount * field.parameter->step;
    setFieldNumber(field, document, clampToRange(number, *field.parameter), false);
}

/// Returns the value of the expression `text` as text, or `text` itself if it is not a finite expression.
QString evaluateFieldText(const QString& text)
{
    const std::string expression = text.normalized(QString::NormalizationForm_KC)
                                       .replace(u'−', '-')
                                       .replace(u'×', '*')
                                       .replace(u'÷', '/')
                                       .toStdString();
    const std::optional<double> value =
        parseNumber(expression) ? std::nullopt : evaluateExpression(expression);
    // 15 digits round 0.1 * 30 to an integer.
    return value && std::isfinite(*value) ? QString::number(*value, 'g', 15) : text;
}

void openFieldEditor(const Field& field, const QRectF& pixelRect, Editor& editor)
{
    const bool isString = field.parameter->kind == Parameter::Kind::String;
    const QJsonValue value = getFieldNumber(field, editor.document);
    const auto applyText = [field, isString, &document = editor.document](const QString& text) {
        if (isString)
            return document.setParameter(field.socket(), text);
        Parameter scalarParameter = *field.parameter;
        scalarParameter.kind = scalarParameter.isNumber() ? scalarParameter.kind : Parameter::Kind::Real;
        try {
            setFieldNumber(field, document, scalarParameter.parseValue(evaluateFieldText(text)), false);
        } catch (const Error& error) {
            document.reportError(error.message());
        }
    };
    openInlineEditor(&editor, pixelRect.toRect(),
                     value.isDouble() ? QString::number(value.toDouble(), 'g', 15) : value.toString(),
                     applyText, std::bind_front(&Editor::editAdjacentControl, &editor, makeControlId(field)));
}

/// Edits a numeric field: dragging scrubs the value, clicking an arrow adds or subtracts one step, and
/// clicking between the arrows opens an inline editor.
class ScrubGesture : public Gesture {
public:
    ScrubGesture(Field field, const QRectF& pixelRect, Editor& editor)
        : m_field(std::move(field)), m_pixelRect(pixelRect), m_editor(editor),
          m_lastX(editor.pointer().position.x()), m_number(getInitialNumber(m_field, editor.document))
    {
    }

    void move(const PointerState& pointer) override
    {
        m_hasMoved = m_hasMoved || std::abs(pointer.position.x() - m_lastX) > 3;
        if (!m_hasMoved)
            return;
        const Parameter& parameter = *m_field.parameter;
        const bool isFine = pointer.modifiers & Qt::ShiftModifier;
        const double pixelsPerStep = (parameter.step == 1 ? 10 : 3) * (isFine ? 10 : 1);
        m_number =
            clampToRange(m_number + (pointer.position.x() - std::exchange(m_lastX, pointer.position.x())) /
                                        pixelsPerStep * parameter.step,
                         parameter);
        double snapIncrement =
            parameter.step * (pointer.modifiers & Qt::ControlModifier ? 10 : 1) * (isFine ? 0.1 : 1);
        if (parameter.kind == Parameter::Kind::Integer)
            snapIncrement = std::max(snapIncrement, 1.0);
        setFieldNumber(m_field, m_editor.document,
                       clampToRange(std::round(m_number / snapIncrement) * snapIncrement, parameter), true);
    }

    void finish(const PointerState& pointer) override
    {
        if (m_hasMoved)
            return m_editor.document.commitPreview();
        const double arrowWidth = 0.7 * m_pixelRect.height();
        const int stepCount = int(pointer.position.x() > m_pixelRect.right() - arrowWidth) -
                              int(pointer.position.x() < m_pixelRect.left() + arrowWidth);
        if (stepCount != 0)
            stepFieldNumber(m_field, m_editor.document, stepCount);
        else
            openFieldEditor(m_field, m_pixelRect, m_editor);
    }

    void cancel() override { m_editor.document.cancelPreview(); }

    std::vector<StatusHint> hints() const override
    {
        return {
            {{}, "Ctrl", Text::tr("Snap")}, {{}, "Shift", Text::tr("Fine")}, {{}, "Esc", Text::tr("Cancel")}};
    }

private:
    Field m_field;
    QRectF m_pixelRect;
    Editor& m_editor;
    double m_lastX;
    double m_number;
    bool m_hasMoved = false;
};

Commands makeChoiceCommands(const Field& field, Document& document)
{
    Commands commands;
    const QJsonValue currentValue = document.getParameter(field.socket());
    const bool isList = field.parameter->kind == Parameter::Kind::OptionList;
    const QStringList currentKeys = currentValue.toVariant().toStringList();
    const QSet<QString> checkedKeys(currentKeys.begin(), currentKeys.end());
    for (const Choice& choice : getFieldChoices(field, document)) {
        const auto applyChoice = [&document, socket = field.socket(), isList, currentKeys, key = choice.key] {
            QStringList keys = currentKeys;
            if (keys.removeAll(key) == 0)
                keys += key;
            document.setParameter(socket,
                                  isList ? QJsonValue(QJsonArray::fromStringList(keys)) : QJsonValue(key));
        };
        commands.push_back(
            {.label = choice.label,
             .run = applyChoice,
             .isChecked = isList ? checkedKeys.contains(choice.key) : currentValue == choice.key,
             .help = choice.help});
    }
    return commands;
}

void popUpChoices(const Field& field, QRectF pixelRect, Editor& editor)
{
    pixelRect.setLeft(pixelRect.right() -
                      pixelRect.width() * getFieldValueRect(field).width() / field.rect.width());
    constexpr size_t maxMenuItemCount = 500;
    Commands commands = makeChoiceCommands(field, editor.document);
    if (commands.size() > maxMenuItemCount)
        popUpSearch(&editor, editor.mapToGlobal(pixelRect.bottomLeft().toPoint()), field.parameter->label,
                    std::move(commands));
    else
        popUpDropDown(&editor, pixelRect.toRect(), commands);
}

void chooseColor(const Field& field, Editor& editor)
{
    const Vec3 initialColor =
        glm::convertLinearToSRGB(Vec3(decodeVector(editor.document.getParameter(field.socket()))));
    const QColor selectedColor =
        QColorDialog::getColor(QColor::fromRgbF(initialColor.r, initialColor.g, initialColor.b), &editor,
                               localize(field.parameter->label));
    const Vec3 linearColor = glm::clamp(
        glm::convertSRGBToLinear(Vec3(selectedColor.redF(), selectedColor.greenF(), selectedColor.blueF())),
        0.0f, 1.0f);
    if (selectedColor.isValid())
        editor.document.setParameter(field.socket(), QJsonArray{linearColor.r, linearColor.g, linearColor.b});
}

bool isNumberField(const Field& field)
{
    return field.parameter->isNumber() || field.parameter->kind == Parameter::Kind::Vector;
}

void activateField(const Field& field, const QRectF& pixelRect, Editor& editor)
{
    using Kind = Parameter::Kind;
    Document& document = editor.document;
    const Kind kind = field.parameter->kind;
    // Defer dialogs until the press handler returns, since `field` may be destroyed before the dialog closes.
    if (field.parameter->isFile())
        QTimer::singleShot(0, &editor,
                           [field, &editor] { chooseFile(field.node, editor.document, &editor); });
    else if (kind == Kind::Color)
        QTimer::singleShot(0, &editor, [field, &editor] { chooseColor(field, editor); });
    else if (kind == Kind::String || isNumberField(field))
        openFieldEditor(field, pixelRect, editor);
    else if (kind == Kind::Boolean)
        document.setParameter(field.socket(), !document.getParameter(field.socket()).toBool());
    else
        popUpChoices(field, pixelRect, editor);
}

} // namespace

PaintedControl makeFieldControl(const Field& field, const QRectF& pixelRect, Editor& editor)
{
    using Kind = Parameter::Kind;
    PaintedControl control{
        .id = makeControlId(field),
        .rect = pixelRect,
        .name = formatFieldLabel(field),
        .value = formatFieldValue(field, editor.document),
        .description = localize(field.parameter->help),
        .activate = [field, pixelRect, &editor] { activateField(field, pixelRect, editor); }};
    const Kind kind = field.parameter->kind;
    if (isNumberField(field)) {
        control.role = QAccessible::SpinBox;
        control.step = std::bind_front(stepFieldNumber, field, std::ref(editor.document));
    } else if (kind == Kind::Boolean) {
        control.role = QAccessible::CheckBox;
        control.isChecked = editor.document.getParameter(field.socket()).toBool();
    } else if (kind == Kind::String) {
        control.role = QAccessible::EditableText;
    } else if (kind != Kind::Color && !field.parameter->isFile()) {
        control.role = QAccessible::ComboBox;
    }
    return control;
}

std::unique_ptr<Gesture> handleFieldPress(const Field& field, const QRectF& pixelRect, Editor& editor)
{
    if (isNumberField(field))
        return std::make_unique<ScrubGesture>(field, pixelRect, editor);
    activateField(field, pixelRect, editor);
    return {};
}

void popUpFieldMenu(const Field& field, Editor& editor)
{
    const auto resetToDefault = [field, &editor] {
        editor.document.setParameter(field.socket(), field.parameter->defaultValue);
    };
    popUpMenu(&editor, editor.globalPointerPosition(),
              {{.label = Text::tr("Reset to Default"), .run = resetToDefault, .isEnabled = !field.isDriven}});
}

} // namespace raygrove::inline ui
