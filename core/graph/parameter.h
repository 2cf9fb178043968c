// Declares a node parameter once for the node widget, the Properties editor, files and the command line.
#pragma once

#include "core/graph/value.h"

#include <QJsonArray>
#include <QJsonObject>

#include <QJsonValue>
#include <algorithm>
#include <functional>
#include <glm/glm.hpp>

namespace raygrove::inline graph {

struct NodeType;

template <class Data>
struct TypedParameter;

/// Reads a declared parameter as a `Data`. Only NodeType::add() creates handles.
template <class Data>
class ParameterHandle {
public:
    Data read(const QJsonObject& parameters) const { return m_decode(parameters[m_key]); }

private:
    friend struct NodeType;

    explicit ParameterHandle(const TypedParameter<Data>& parameter)
        : m_key(parameter.key), m_decode(parameter.decode)
    {
    }

    QString m_key;
    std::function<Data(const QJsonValue&)> m_decode;
};

/// A choice and the value that selecting it yields.
template <class Data>
struct TypedChoice {
    Data value;
    QString key;
    Text label;
    Text help;
};

struct Parameter {
    enum class Kind {
        Integer,
        Real,
        Boolean,
        Choice,
        Vector,
        Color,
        InputFile,
        OutputFile,
        Option,
        OptionList,
        String
    };

    using Condition = std::function<bool(const QJsonObject&)>;

    QString key;
    Text label;
    Text help;
    Kind kind = Kind::Real;
    QJsonValue defaultValue; ///< If null, a numeric parameter accepts null, meaning "automatic".

    double minimum = 0, maximum = 0;
    double step = 1; ///< Increment per drag step or arrow click.
    std::vector<Choice> choices;
    QStringList extensions; ///< Accepted file extensions.

    bool isVisibleOnNode = true;
    /// Modified by view navigation: the value is saved, but creates no undo step.
    bool isNavigation = false;
    std::vector<Condition> enableConditions;

    static TypedParameter<int> makeInteger(QString key, Text label, Text help, int defaultValue, int minimum,
                                           int maximum);
    static TypedParameter<double> makeReal(QString key, Text label, Text help, double defaultValue,
                                           double minimum, double maximum, double step);
    /// These two default to "automatic", which is read as std::nullopt.
    static TypedParameter<std::optional<int>> makeOptionalInteger(QString key, Text label, Text help,
                                                                  int minimum, int maximum);
    static TypedParameter<std::optional<double>>
    makeOptionalReal(QString key, Text label, Text help, double minimum, double maximum, double step);
    static TypedParameter<bool> makeBoolean(QString key, Text label, Text help, bool defaultValue);
    /// Defaults to the choice with the key `defaultKey`, or to the first choice if that is empty.
    template <class Data>
    static TypedParameter<Data> makeChoice(QString key, Text label, Text help,
                                           std::vector<TypedChoice<Data>> choices,
                                           const QString& defaultKey = {});
    static TypedParameter<glm::dvec3> makeVector(QString key, Text label, Text help, glm::dvec3 defaultValue,
                                                 double step);
    static TypedParameter<glm::dvec3> makeColor(QString key, Text label, Text help, glm::dvec3 defaultValue);
    static TypedParameter<QString> makeString(QString key, Text label, Text help,
                                              const QString& defaultValue = {});
    /// The parameter "path". `kind` is InputFile or OutputFile.
    static TypedParameter<QString> makeFile(Kind kind, Text help, QStringList extensions);
    /// The value is a key, or a list of keys, from the `Value::options` of the node's first input.
    static TypedParameter<QString> makeOption(QString key, Text label, Text help);
    static TypedParameter<QStringList> makeOptionList(QString key, Text label, Text help);

    template <class Self>
    Self hideOnNode(this Self self)
    {
        self.isVisibleOnNode = false;
        return self;
    }
    template <class Self>
    Self markAsNavigation(this Self self)
    {
        self.isNavigation = true;
        return self;
    }
    /// The parameter is enabled while all of its conditions hold.
    template <class Self>
    Self enableIf(this Self self, Condition condition)
    {
        self.enableConditions.push_back(std::move(condition));
        return self;
    }
    template <class Self, class Data>
    Self enableIfEqual(this Self self, const ParameterHandle<Data>& other, std::type_identity_t<Data> value)
    {
        return std::move(self).enableIf(
            [other, value](const QJsonObject& values) { return other.read(values) == value; });
    }
    template <class Self, class Data>
    Self enableIfNotEqual(this Self self, const ParameterHandle<Data>& other,
                          std::type_identity_t<Data> value)
    {
        return std::move(self).enableIf(
            [other, value](const QJsonObject& values) { return other.read(values) != value; });
    }

    bool isNumber() const { return kind == Kind::Integer || kind == Kind::Real; }
    bool isFile() const { return kind == Kind::InputFile || kind == Kind::OutputFile; }
    bool isEnabled(const QJsonObject& parameters) const;

    bool acceptsValue(const QJsonValue& value) const;
    /// Throws Error naming the parameter, its valid values and `value`.
    void validateValue(const QJsonValue& value) const;
    /// Parses and validates user-entered `text`.
    QJsonValue parseValue(const QString& text) const;
};

/// A parameter whose valid values `decode` converts to a `Data`.
template <class Data>
struct TypedParameter : Parameter {
    std::function<Data(const QJsonValue&)> decode;
};

/// Converts a value of kind Vector or Color.
glm::dvec3 decodeVector(const QJsonValue& value);

template <class Data>
TypedParameter<Data> Parameter::makeChoice(QString key, Text label, Text help,
                                           std::vector<TypedChoice<Data>> choices, const QString& defaultKey)
{
    Parameter parameter{std::move(key), std::move(label), std::move(help), Kind::Choice,
                        defaultKey.isEmpty() ? choices.front().key : defaultKey};
    for (const TypedChoice<Data>& choice : choices)
        parameter.choices.push_back({choice.key, choice.label, choice.help});
    // Enable conditions also decode values that have not been validated.
    return {std::move(parameter), [choices = std::move(choices)](const QJsonValue& value) {
                const auto match = std::ranges::find(choices, value.toString(), &TypedChoice<Data>::key);
                return (match == choices.end() ? choices.front() : *match).value;
            }};
}

} // namespace raygrove::inline graph
