// Declares node types and the contexts passed to their callbacks.
#pragma once

#include "core/base/progress.h"

#include "core/graph/parameter.h"
#include "core/qt_support/output_file.h"

#include <map>

#include <algorithm>

#include <optional>
#include <tuple>

namespace raygrove::inline graph {

struct Input {
    QString key;
    Text label;
    std::vector<const SocketType*> types; ///< Empty accepts any type.
    bool isOptional = false;
    bool isMultiple = false;
    /// A failed source node yields a Value with `error` set instead of blocking this node.
    bool acceptsFailures = false;

    bool acceptsType(const SocketType* type) const
    {
        return !type || types.empty() || std::ranges::count(types, type) > 0;
    }
};

/// An input whose values `extract` converts to a `Data`, such as a pointer or a list of pointers.
template <class Data>
struct TypedInput : Input {
    Data (*extract)(const std::vector<Value>&) = nullptr;
};

struct Output {
    QString key;
    Text label;
    const SocketType* type = nullptr; ///< Null inherits the type of the node's input.
};

template <class Data>
struct TypedOutput : Output {};

/// Validated parameters and input values of a node.
struct NodeInputs {
    const NodeType* type = nullptr;
    QJsonObject parameters;
    std::map<QString, std::vector<Value>> values;

    bool isInstant() const;

    /// For code that inspects nodes of any type. Returns null unless the input `key` has a value of type
    /// `Data`.
    template <class Data>
    std::shared_ptr<const Data> findInput(const QString& key) const
    {
        const auto input = values.find(key);
        return input == values.end() || input->second.empty() ? nullptr : input->second.front().as<Data>();
    }
};

/// Reads a declared input as a `Data`. Only NodeType::add() creates handles.
template <class Data>
class InputHandle {
public:
    Data read(const NodeInputs& inputs) const { return m_extract(inputs.values.at(m_key)); }

private:
    friend struct NodeType;

    explicit InputHandle(const TypedInput<Data>& input) : m_key(input.key), m_extract(input.extract) {}

    QString m_key;
    Data (*m_extract)(const std::vector<Value>&);
};

/// Gives a node's callbacks access to its parameters and inputs, only through their handles.
class NodeArguments {
public:
    explicit NodeArguments(const NodeInputs& inputs) : m_inputs(inputs) {}

    template <class Data>
    Data get(const ParameterHandle<Data>& parameter) const
    {
        return parameter.read(m_inputs.parameters);
    }
    template <class Data>
    Data get(const InputHandle<Data>& input) const
    {
        return input.read(m_inputs);
    }

private:
    const NodeInputs& m_inputs;
};

struct NodeContext : NodeArguments {
    Progress& progress;
    /// Call before reading a file, so that the node is re-evaluated when the file changes.
    std::function<void(const QString&)> addFileDependency;
};

struct EvaluatedNode;

struct WriteContext : NodeArguments {
    Progress& progress;
    OutputTarget target; ///< Destination for the "path" parameter.
    /// Serializes the graph to embed in a figure exported to `target`.
    std::function<QByteArray()> serializeProvenance;
    /// The writing node in its graph, for a writer that evaluates variations of that graph.
    const EvaluatedNode& node;
    /// The message for the user. A writer sets it if it writes more than the single file `target.path`.
    Text& summary;
};

struct NodeCategory {
    Text label;
    uint32_t color;
};

/// The key of the parameter, if a type has it, that gives a node its title and names its output.
inline constexpr const char* nameParameterKey = "name";

struct NodeType {
    QString key;
    Text label;
    Text help;
    const NodeCategory* category = nullptr;
    std::vector<Input> inputs;
    std::vector<Output> outputs;
    std::vector<Parameter> parameters;

    /// Returns one value per output. Must be pure except for its file dependencies. Throws Error.
    std::function<std::vector<Value>(const NodeContext&)> compute = [](const NodeContext&) {
        return std::vector<Value>();
    };
    /// `compute` is cheap enough to run synchronously, without a worker thread.
    bool isInstant = false;
    /// Overrides `isInstant` for the inputs for which it returns true.
    std::function<bool(const NodeArguments&)> requiresWorkerThread;
    /// Writes the file named by the "path" parameter. Called only on an explicit user request.
    std::function<void(const WriteContext&)> write;
    /// Node types with the same `family` are interchangeable in a graph.
    QString family;
    /// `compute` acquires the CPU locks itself, so that it can hold an ExclusiveCpuLock for each timing.
    bool isTimed = false;
    /// Set if the parameter `nameParameterKey` only labels the outputs. Returns what `compute` would for
    /// `name`, given its `output` for another name.
    std::function<Value(const Value& output, const QString& name)> renameOutput;

    template <class Data>
    ParameterHandle<Data> add(const TypedParameter<Data>& parameter)
    {
        parameters.push_back(parameter);
        return ParameterHandle<Data>(parameter);
    }
    template <class Data>
    InputHandle<Data> add(const TypedInput<Data>& input)
    {
        inputs.push_back(input);
        return InputHandle<Data>(input);
    }

    /// Sets `outputs` and `compute` together. `function` returns a TypedValue, or a tuple of them, of the
    /// same types as the outputs.
    template <class Data>
    void setCompute(const TypedOutput<Data>& output,
                    std::type_identity_t<std::function<TypedValue<Data>(const NodeContext&)>> function)
    {
        outputs = {output};
        compute = [function = std::move(function)](const NodeContext& context) {
            return std::vector<Value>{function(context)};
        };
    }
    template <class... Data>
    void setCompute(
        const std::tuple<TypedOutput<Data>...>& typedOutputs,
        std::type_identity_t<std::function<std::tuple<TypedValue<Data>...>(const NodeContext&)>> function)
    {
        outputs =
            std::apply([](const auto&... output) { return std::vector<Output>{output...}; }, typedOutputs);
        compute = [function = std::move(function)](const NodeContext& context) {
            return std::apply([](const auto&... value) { return std::vector<Value>{value...}; },
                              function(context));
        };
    }

    const Parameter* findParameter(const QString& name) const;
    /// Returns a declared input, or a numeric parameter exposed as an input.
    std::optional<Input> findInput(const QString& name) const;
    const Output* findOutput(const QString& name) const;
    /// Returns the input that a muted or dissolved node passes through to `output`.
    const Input* findPassThroughInput(const Output& output) const;
    /// Adds the default value of each parameter that is missing from `values`.
    QJsonObject applyDefaults(QJsonObject values) const;

    /// Parses user-entered `text` as the parameter `name`. Throws Error prefixed with `location`.
    QJsonValue parseParameter(const QString& name, const QString& text, const QString& location) const;
    /// Like parseParameter(), for a comma-separated list such as "leaf=8,bins=16".
    QJsonObject parseSettings(const QString& settings, const QString& location) const;
};

struct Registry {
    std::vector<NodeType> types;

    const NodeType* find(const QString& key) const;
};

} // namespace raygrove::inline graph
