#include "core/io/mesh/pbrt/parser.h"

#include "core/base/number_parsing.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/io/scanner.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

namespace raygrove::inline io {
namespace {

struct PbrtSignature {
    int numberCount = 0;
    int stringCount = 0;
    bool hasParameters = false;
};

/// The directives of pbrt-v2, v3 and v4.
const PbrtSignature* findPbrtSignature(std::string_view name)
{
    static const auto signatures = [] {
        std::map<std::string_view, PbrtSignature> table{
            {"Translate", {3}},      {"Scale", {3}},           {"Rotate", {4}},
            {"LookAt", {9}},         {"Transform", {16}},      {"ConcatTransform", {16}},
            {"TransformTimes", {2}}, {"Option", {0, 0, true}}, {"Texture", {0, 3, true}}};
        for (const char* key :
             {"ActiveTransform", "AttributeBegin", "AttributeEnd", "Identity", "ObjectEnd",
              "ReverseOrientation", "TransformBegin", "TransformEnd", "WorldBegin", "WorldEnd"})
            table[key] = {};
        for (const char* key : {"ColorSpace", "CoordinateSystem", "CoordSysTransform", "Import", "Include",
                                "MediumInterface", "NamedMaterial", "ObjectBegin", "ObjectInstance"})
            table[key] = {0, 1};
        for (const char* key :
             {"Accelerator", "AreaLightSource", "Attribute", "Camera", "Film", "Integrator", "LightSource",
              "MakeNamedMaterial", "MakeNamedMedium", "Material", "PixelFilter", "Renderer", "Sampler",
              "Shape", "SurfaceIntegrator", "Volume", "VolumeIntegrator"})
            table[key] = {0, 1, true};
        return table;
    }();
    const auto signature = signatures.find(name);
    return signature == signatures.end() ? nullptr : &signature->second;
}

} // namespace

const PbrtParameter* PbrtDirective::findParameter(std::string_view parameterName) const
{
    const auto parameter = std::ranges::find(parameters, parameterName, &PbrtParameter::name);
    return parameter == parameters.end() ? nullptr : &*parameter;
}

std::span<const double> PbrtDirective::getNumbers(std::string_view parameterName) const
{
    const PbrtParameter* parameter = findParameter(parameterName);
    return parameter ? parameter->numbers : std::span<const double>();
}

double PbrtDirective::getNumber(std::string_view parameterName, double fallback) const
{
    const std::span<const double> values = getNumbers(parameterName);
    return values.empty() ? fallback : values.front();
}

std::string PbrtDirective::getString(std::string_view parameterName) const
{
    const PbrtParameter* parameter = findParameter(parameterName);
    return parameter && !parameter->strings.empty() ? parameter->strings.front() : std::string();
}

void PbrtParser::throwError(const Text& cause) const
{
    locateLine(m_text, m_offset).throwError(cause);
}

std::string_view PbrtParser::peekToken()
{
    if (!m_nextToken.empty())
        return m_nextToken;
    m_progress.throwIfCancelled();
    const auto isSpace = [](unsigned char character) { return character <= ' '; };
    while (m_offset < m_text.size() && (isSpace(m_text[m_offset]) || m_text[m_offset] == '#'))
        m_offset = m_text[m_offset] == '#' ? std::min(m_text.find_first_of("\r\n", m_offset), m_text.size())
                                           : m_offset + 1;
    const std::string_view text = m_text.substr(m_offset);
    size_t length = 1;
    if (text.starts_with('"')) {
        while (length < text.size() && text[length] != '"' && text[length] != '\n')
            length += text[length] == '\\' ? 2 : 1;
        if (length >= text.size() || text[length] != '"')
            throwError(Text::tr("unterminated string"));
        ++length;
    } else if (!text.starts_with('[') && !text.starts_with(']')) {
        length = std::ranges::find_if(text,
                                      [&](char character) {
                                          return isSpace(character) || character == '"' || character == '[' ||
                                                 character == ']' || character == '#';
                                      }) -
                 text.begin();
    }
    return m_nextToken = text.substr(0, length);
}

std::string_view PbrtParser::readToken()
{
    const std::string_view token = peekToken();
    if (token.empty())
        throwError(Text::tr("unexpected end of file in a directive"));
    m_offset += token.size();
    m_nextToken = {};
    return token;
}

double PbrtParser::readNumber()
{
    const std::string_view token = readToken();
    const auto number = parsePrintedNumber(token);
    if (!number)
        throwError(Text::tr("\"%1\" is not a number").arg(makeExcerpt(token)));
    return *number;
}

std::string PbrtParser::readString()
{
    const std::string_view token = readToken();
    if (!token.starts_with('"'))
        throwError(Text::tr("unexpected token \"%1\"; expected a quoted string").arg(makeExcerpt(token)));
    // Other backslashes are kept, because they are directory separators in files written on Windows.
    std::string text;
    for (size_t index = 1; index + 1 < token.size(); ++index) {
        index += token[index] == '\\' && (token[index + 1] == '\\' || token[index + 1] == '"');
        text += token[index];
    }
    return text;
}

void PbrtParser::readValue(PbrtParameter& parameter)
{
    const std::string_view token = peekToken();
    if (token.starts_with('"'))
        parameter.strings.push_back(readString());
    else if (token == "true" || token == "false")
        parameter.strings.emplace_back(readToken());
    else
        parameter.numbers.push_back(readNumber());
}

PbrtParameter PbrtParser::readParameter()
{
    const std::string declaration = readString();
    std::istringstream words(declaration);
    PbrtParameter parameter;
    if (!(words >> parameter.type >> parameter.name))
        throwError(Text::tr("\"%1\" is not a parameter declaration; expected a type and a name")
                       .arg(makeExcerpt(declaration)));
    if (peekToken() == "[") {
        for (readToken(); peekToken() != "]";)
            readValue(parameter);
        readToken();
    } else {
        readValue(parameter);
    }
    return parameter;
}

void PbrtParser::readArguments(PbrtDirective& directive)
{
    const PbrtSignature* signature = findPbrtSignature(directive.name);
    if (!signature)
        throwError(Text::tr("\"%1\" is not a pbrt directive").arg(makeExcerpt(directive.name)));
    if (signature->numberCount > 0 && peekToken() == "[") {
        for (readToken(); peekToken() != "]";)
            directive.numbers.push_back(readNumber());
        if (readToken(); std::ssize(directive.numbers) != signature->numberCount)
            throwError(parse_errors::formatValueCountMismatch(directive.name, directive.numbers.size(),
                                                              signature->numberCount));
    }
    while (std::ssize(directive.numbers) < signature->numberCount)
        directive.numbers.push_back(readNumber());
    while (std::ssize(directive.strings) < signature->stringCount)
        directive.strings.push_back(readString());
    if (directive.name == "ActiveTransform")
        directive.strings.emplace_back(readToken());
    if (directive.name == "MediumInterface" && peekToken().starts_with('"'))
        directive.strings.push_back(readString());
    while (signature->hasParameters && peekToken().starts_with('"'))
        directive.parameters.push_back(readParameter());
}

std::optional<PbrtDirective> PbrtParser::readDirective()
{
    if (peekToken().empty())
        return std::nullopt;
    PbrtDirective directive{.offset = m_offset};
    directive.name = readToken();
    readArguments(directive);
    return directive;
}

} // namespace raygrove::inline io
