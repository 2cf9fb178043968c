// The value passed along a link: immutable, shared and type-erased.
#pragma once

#include "core/base/translatable_string.h"

#include <QString>

#include <QList>
#include <memory>
#include <optional>
#include <typeindex>

namespace raygrove::inline graph {

struct SocketType {
    Text label;
    uint32_t color;
    std::type_index dataType;
};

/// A socket type whose values hold a `Data`.
template <class Data>
struct TypedSocket : SocketType {
    TypedSocket(Text socketLabel, uint32_t socketColor)
        : SocketType{std::move(socketLabel), socketColor, typeid(Data)}
    {
    }
};

/// The only socket type that can be linked to a parameter.
const TypedSocket<double>& numberType();

struct Choice {
    QString key; ///< Identifier used in files and on the command line.
    Text label;
    Text help;
};

struct Value {
    const SocketType* type = nullptr;
    std::shared_ptr<const void> data;
    Text summary;
    size_t byteCount = 0;
    /// Choices for downstream option parameters, such as a table's columns. Implicitly shared, since values
    /// are copied on every edit and a mesh has one choice per object.
    QList<Choice> options;
    /// The node should display `summary` as a warning.
    bool hasWarning = false;
    /// Information that the node displays, such as what a reader omitted.
    std::vector<Text> notes;
    /// The source node's error, for an input with `acceptsFailures`. `summary` then names the source.
    std::optional<Text> error;
    /// Assigned by the evaluator. Values with equal serial numbers are identical.
    uint64_t serial = 0;

    /// Returns null unless the value holds a `Data`.
    template <class Data>
    std::shared_ptr<const Data> as() const
    {
        return type && type->dataType == typeid(Data) ? std::static_pointer_cast<const Data>(data) : nullptr;
    }
};

/// A value that is known at compile time to hold a `Data`.
template <class Data>
struct TypedValue : Value {
    TypedValue(const TypedSocket<Data>& socket, std::shared_ptr<const Data> sharedData, Text summaryText,
               size_t dataByteCount = 0)
        : Value{&socket, std::move(sharedData), std::move(summaryText), dataByteCount}
    {
    }
};

} // namespace raygrove::inline graph
