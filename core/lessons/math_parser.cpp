#include "core/lessons/math_parser.h"

#include "core/base/error.h"
#include "core/figure/diagrams/diagram_parts.h"
#include "core/qt_support/translation.h"

#include <QHash>
#include <QMap>
#include <QScopedValueRollback>
#include <optional>

namespace raygrove::inline lessons {

namespace {

/// Maps a command such as "\le", or an operator character, to its symbol.
const QHash<QString, MathNode>& getMathSymbols()
{
    using enum MathNode::Atom;
    static const QHash<QString, MathNode> symbols = [] {
        QHash<QString, MathNode> table;
        // Each of `entries` is a token and its text, joined by a colon, or a token that prints as its name.
        const auto addSymbols = [&](MathNode::Atom atom, const QString& entries,
                                    MathNode::Face face = MathNode::Face::Upright) {
            for (const QString& entry : entries.split(' ')) {
                const qsizetype colonIndex = entry.indexOf(':', 1);
                table[entry.left(colonIndex)] = {
                    MathNode::Kind::Symbol,
                    colonIndex < 0 ? QString(entry).remove('\\') : entry.mid(colonIndex + 1), atom, face};
            }
        };
        addSymbols(Ordinary,
                   R"(\alpha:α \beta:β \gamma:γ \delta:δ \epsilon:ε \varepsilon:ε \zeta:ζ \eta:η \theta:θ )"
                   R"(\iota:ι \kappa:κ \lambda:λ \mu:μ \nu:ν \xi:ξ \pi:π \rho:ρ \sigma:σ \tau:τ \upsilon:υ )"
                   R"(\phi:φ \varphi:φ \chi:χ \psi:ψ \omega:ω)",
                   MathNode::Face::Italic);
        addSymbols(Ordinary, R"(\Gamma:Γ \Delta:Δ \Theta:Θ \Lambda:Λ \Xi:Ξ \Pi:Π \Sigma:Σ \Upsilon:Υ \Phi:Φ )"
                             R"(\Psi:Ψ \Omega:Ω \infty:∞ \ldots:… \dots:… \cdots:⋯ \emptyset:∅ ':′ \|:‖ )"
                             R"(\% \# \& \_)");
        addSymbols(Function, R"(\log \ln \exp \sin \cos \tan \det \arg)");
        addSymbols(LargeOperator, R"(\sum:∑ \prod:∏ \min \max)");
        addSymbols(Binary,
                   R"(+ -:− *:∗ \cdot:⋅ \times:× \pm:± \div:÷ \cup:∪ \cap:∩ \land:∧ \lor:∨ \oplus:⊕)");
        addSymbols(Relation, R"(= < > : \le:≤ \leq:≤ \ge:≥ \geq:≥ \ne:≠ \neq:≠ \approx:≈ \in:∈ \notin:∉ )"
                             R"(\to:→ \rightarrow:→ \leftarrow:← \gets:← \Rightarrow:⇒ \iff:⇔ \mid:| \ll:≪ )"
                             R"(\gg:≫ \propto:∝ \subset:⊂ \subseteq:⊆)");
        addSymbols(Open, R"(( [ \{ \lfloor:⌊ \lceil:⌈ \langle:⟨)");
        addSymbols(Close, R"() ] \} \rfloor:⌋ \rceil:⌉ \rangle:⟩)");
        addSymbols(Punctuation, ", ;");
        return table;
    }();
    return symbols;
}

class MathParser {
public:
    explicit MathParser(const QString& source) : m_source(source) {}

    /// Parses up to and including the token `terminator`, which is empty for the end of the source.
    MathNode parseRow(const QString& terminator)
    {
        MathNode row;
        for (QString token = readToken(); token != terminator; token = readToken()) {
            if (token.isEmpty())
                throwError(Text::tr("expected \"%1\"").arg(toText(terminator)));
            if (token == "_" || token == "^")
                attachScript(row, token);
            else
                row.children.push_back(parseAtom(token));
        }
        return row;
    }

private:
    using Kind = MathNode::Kind;

    [[noreturn]] void throwError(const Text& cause) const
    {
        throw Error(Text::tr("Formula \"%1\", character %2: %3.")
                        .arg(toText(m_source.left(80)))
                        .arg(m_position)
                        .arg(cause));
    }

    /// Returns a command with its backslash, one character, or an empty string at the end of the source.
    QString readToken()
    {
        while (m_position < m_source.size() && m_source[m_position].isSpace())
            ++m_position;
        if (m_position == m_source.size())
            return {};
        const qsizetype start = m_position++;
        const auto isLetterNext = [&] {
            return m_position < m_source.size() && m_source[m_position].isLetter() &&
                   m_source[m_position].unicode() < 128;
        };
        if (m_source[start] == '\\' && isLetterNext()) {
            while (isLetterNext())
                ++m_position;
        } else if ((m_source[start] == '\\' || m_source[start].isHighSurrogate()) &&
                   m_position < m_source.size()) {
            ++m_position;
        }
        return m_source.mid(start, m_position - start);
    }

    QString readVerbatimArgument()
    {
        const qsizetype end = readToken() == "{" ? m_source.indexOf('}', m_position) : -1;
        if (end < 0)
            throwError(Text::tr("expected an argument in braces"));
        const qsizetype start = std::exchange(m_position, end + 1);
        return m_source.mid(start, end - start);
    }

    MathNode parseArgument() { return parseAtom(readToken()); }

    void attachScript(MathNode& row, const QString& token)
    {
        if (row.children.empty())
            row.children.emplace_back();
        MathNode& base = row.children.back();
        if (base.kind != Kind::Scripts) {
            MathNode scripts{.kind = Kind::Scripts, .atom = base.atom, .children = std::vector<MathNode>(3)};
            scripts.children[0] = std::move(base);
            base = std::move(scripts);
        }
        MathNode& script = base.children[token == "_" ? 1 : 2];
        if (!script.children.empty())
            throwError(Text::tr("unexpected \"%1\"").arg(toText(token)));
        script.children.push_back(parseArgument());
    }

    MathNode parseDelimiter()
    {
        const QString token = readToken();
        const MathNode symbol = getMathSymbols().value(token, {Kind::Symbol, token == "." ? "" : token});
        if (symbol.atom != MathNode::Atom::Open && symbol.atom != MathNode::Atom::Close &&
            !QStringList{".", "|", "\\|"}.contains(token))
            throwError(Text::tr("\"%1\" is not a delimiter").arg(toText(token)));
        return symbol;
    }

    MathNode parseMark()
    {
        static const QMap<QString, QRgb> colors{{"left", marks::children[0]}, {"right", marks::children[1]},
                                                {"parent", marks::selected},  {"ray", marks::ray},
                                                {"hit", marks::hit},          {"x", marks::axes[0]},
                                                {"y", marks::axes[1]},        {"z", marks::axes[2]}};
        const QString name = readVerbatimArgument();
        if (!colors.contains(name))
            throwError(Text::tr("unknown mark \"%1\"; expected one of: %2")
                           .arg(toText(name))
                           .arg(toText(colors.keys().join(", "))));
        return {.kind = Kind::Mark, .children = {parseArgument()}, .color = colors[name]};
    }

    std::optional<MathNode> parseCommand(const QString& token)
    {
        static const QHash<QString, double> spaceWidths{{"\\,", 0.17}, {"\\:", 0.22}, {"\\;", 0.28},
                                                        {"\\ ", 0.33}, {"~", 0.33},   {"\\!", -0.17},
                                                        {"\\quad", 1}, {"\\qquad", 2}};
        static const QHash<QString, QString> accents{{"\\hat", "ˆ"}, {"\\bar", "¯"}, {"\\vec", "→"}};
        if (spaceWidths.contains(token))
            return MathNode{.kind = Kind::Space, .width = spaceWidths[token]};
        if (accents.contains(token))
            return MathNode{.kind = Kind::Accent, .text = accents[token], .children = {parseArgument()}};
        if (token == "\\frac")
            return MathNode{.kind = Kind::Fraction, .children = {parseArgument(), parseArgument()}};
        if (token == "\\sqrt")
            return MathNode{.kind = Kind::Root, .children = {parseArgument()}};
        if (token == "\\left")
            return MathNode{.kind = Kind::Delimited,
                            .children = {parseDelimiter(), parseRow("\\right"), parseDelimiter()}};
        if (token == "\\text" || token == "\\val")
            return MathNode{token == "\\val" ? Kind::Value : Kind::Symbol, readVerbatimArgument()};
        if (token == "\\mark")
            return parseMark();
        if (token != "\\mathbf" && token != "\\mathrm")
            return std::nullopt;
        const QScopedValueRollback face(m_face,
                                        token == "\\mathbf" ? MathNode::Face::Bold : MathNode::Face::Upright);
        return parseArgument();
    }

    /// Every recursion passes through this function, which bounds its depth.
    MathNode parseAtom(const QString& token)
    {
        const QScopedValueRollback depth(m_depth, m_depth + 1);
        if (m_depth > maxMathDepth)
            throwError(Text::tr("the nesting depth exceeds %1").arg(maxMathDepth));
        if (token.isEmpty())
            throwError(Text::tr("expected an argument in braces"));
        if (QStringList{"}", "_", "^", "\\right"}.contains(token))
            throwError(Text::tr("unexpected \"%1\"").arg(toText(token)));
        if (token == "{")
            return parseRow("}");
        if (getMathSymbols().contains(token))
            return getMathSymbols()[token];
        if (std::optional<MathNode> command = parseCommand(token))
            return std::move(*command);
        if (token.startsWith('\\'))
            throwError(Text::tr("unknown command \"%1\"").arg(toText(token)));
        return {.kind = Kind::Symbol, .text = token, .face = m_face};
    }

    const QString& m_source;
    qsizetype m_position = 0;
    int m_depth = 0;
    MathNode::Face m_face = MathNode::Face::Italic;
};

} // namespace

MathNode parseMath(const QString& source)
{
    if (source.size() > maxMathLength)
        throw Error(
            Text::tr("A formula has %1 characters; the limit is %2.").arg(source.size()).arg(maxMathLength));
    return MathParser(source).parseRow({});
}

} // namespace raygrove::inline lessons
