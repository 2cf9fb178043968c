// Evaluates arithmetic expressions, such as the text of a number field or a lesson's formula.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace raygrove::inline base {

/// Returns the value of `name`, or nullopt if it is undefined.
using NameResolver = std::function<std::optional<double>(std::string_view name)>;

/// Evaluates numbers, `pi`, `sqrt()`, parentheses and the operators + - * / and ^ (or **). A name passed to
/// `resolveName` may contain operators, so it ends only at a space or a parenthesis. Returns nullopt for a
/// syntax error, an undefined name, or more than 64 levels of nesting.
std::optional<double> evaluateExpression(std::string_view expression, const NameResolver& resolveName = {});

} // namespace raygrove::inline base
