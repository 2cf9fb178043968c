#include "core/base/expression.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace raygrove::inline base {
namespace {

/// A recursive descent parser, with a function per precedence level.
class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const NameResolver& resolveName)
        : m_text(text), m_resolveName(resolveName)
    {
    }

    std::optional<double> parse()
    {
        const double value = parseSum();
        skipSpaces();
        return m_hasFailed || !m_text.empty() ? std::nullopt : std::optional(value);
    }

private:
    void skipSpaces() { m_text.remove_prefix(std::min(m_text.find_first_not_of(" \t\r\n"), m_text.size())); }

    bool acceptToken(std::string_view token)
    {
        skipSpaces();
        if (m_hasFailed || !m_text.starts_with(token))
            return false;
        m_text.remove_prefix(token.size());
        return true;
    }

    double parseSum()
    {
        for (double value = parseProduct();;) {
            if (acceptToken("+"))
                value += parseProduct();
            else if (acceptToken("-"))
                value -= parseProduct();
            else
                return value;
        }
    }

    double parseProduct()
    {
        for (double value = parseUnary();;) {
            if (acceptToken("*"))
                value *= parseUnary();
            else if (acceptToken("/"))
                value /= parseUnary();
            else
                return value;
        }
    }

    /// Every recursion passes through this function, so it bounds the stack depth.
    double parseUnary()
    {
        constexpr int maxDepth = 64;
        m_hasFailed = ++m_depth > maxDepth || m_hasFailed;
        double value = 0;
        if (acceptToken("-"))
            value = -parseUnary();
        else if (acceptToken("+"))
            value = parseUnary();
        else
            value = parsePower();
        --m_depth;
        return value;
    }

    double parsePower()
    {
        const double base = parseOperand();
        return acceptToken("^") || acceptToken("**") ? std::pow(base, parseUnary()) : base;
    }

    double parseOperand()
    {
        skipSpaces();
        const std::string_view name = m_text.substr(0, m_resolveName ? m_text.find_first_of(" \t\r\n()") : 0);
        if (const std::optional<double> value = name.empty() ? std::nullopt : m_resolveName(name)) {
            m_text.remove_prefix(name.size());
            return *value;
        }
        if (acceptToken("pi"))
            return std::numbers::pi;
        if (const bool isSquareRoot = acceptToken("sqrt("); isSquareRoot || acceptToken("(")) {
            const double value = parseSum();
            m_hasFailed = !acceptToken(")");
            return isSquareRoot ? std::sqrt(value) : value;
        }
        double number = 0;
        const auto [end, error] = std::from_chars(m_text.data(), m_text.data() + m_text.size(), number);
        m_hasFailed = m_hasFailed || error != std::errc();
        m_text.remove_prefix(end - m_text.data());
        return number;
    }

    std::string_view m_text; ///< The unparsed suffix.
    const NameResolver& m_resolveName;
    int m_depth = 0;
    bool m_hasFailed = false;
};

} // namespace

std::optional<double> evaluateExpression(std::string_view expression, const NameResolver& resolveName)
{
    return ExpressionParser(expression, resolveName).parse();
}

} // namespace raygrove::inline base
