#include "core/nodes/sweep_values.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"

#include <QRegularExpression>
#include <cmath>

namespace raygrove::inline nodes {
namespace {

constexpr size_t maxSweepValueCount = 256;

std::vector<double> expandSweepValues(const Parameter& parameter, const QString& text)
{
    std::vector<double> values;
    static const QRegularExpression rangePattern(R"(^(.+?)\.\.([^:*]+)(?:([:*])(.+))?$)");
    const QRegularExpressionMatch match = rangePattern.match(text);
    if (!match.hasMatch()) {
        for (const QString& item : text.split(','))
            values.push_back(parameter.parseValue(item).toDouble(parameter.minimum));
        return values;
    }
    const double first = parameter.parseValue(match.captured(1)).toDouble();
    const double last = parameter.parseValue(match.captured(2)).toDouble();
    const bool isInteger = parameter.kind == Parameter::Kind::Integer;
    const bool isGeometric =
        match.captured(3) == "*" || (!match.hasCaptured(3) && parameter.key == "triangles");
    double step = isInteger ? 1.0 + isGeometric : (last - first) / 10;
    if (match.hasCaptured(3))
        step = Parameter::makeReal(parameter.key, {}, {}, 1, 1e-6, 1e9, 1)
                   .parseValue(match.captured(4))
                   .toDouble();
    for (size_t index = 0; index <= maxSweepValueCount; ++index) {
        const double value =
            isGeometric ? first * std::pow(step, index) : first + index * std::max(step, 1e-6);
        if (value > last + 1e-9 * std::abs(last))
            break;
        values.push_back(isInteger ? std::round(value) : QString::number(value, 'g', 10).toDouble());
    }
    return values;
}

} // namespace

std::vector<double> parseSweepValues(const Parameter& parameter, const QString& assignment)
{
    std::vector<double> values = expandSweepValues(parameter, assignment.section('=', 1).trimmed());
    if (values.empty() || values.size() > maxSweepValueCount)
        throw Error(Text::tr("\"%1\" must expand to between 1 and %2 values.")
                        .arg(toText(assignment))
                        .arg(maxSweepValueCount));
    return values;
}

} // namespace raygrove::inline nodes
