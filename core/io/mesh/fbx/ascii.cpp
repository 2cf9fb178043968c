// ASCII FBX: a record is `Name: value, value { children }`, and a semicolon starts a comment.
#include "core/base/number_parsing.h"
#include "core/io/mesh/fbx/encodings.h"
#include "core/io/scanner.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace raygrove::inline io::fbx_ascii {
namespace {

bool isSeparator(unsigned char character)
{
    return character <= ' ' || character == ',';
}

/// Removes and returns the next token of `text`; a string keeps its quotes, and a record name its colon.
/// Returns an empty view at the end.
std::string_view takeToken(std::string_view& text)
{
    while (!text.empty() && (isSeparator(text.front()) || text.front() == ';'))
        text.remove_prefix(text.front() == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    const auto isDelimiter = [](char character) {
        return isSeparator(character) || character == '{' || character == '}' || character == '"' ||
               character == ';';
    };
    size_t length = std::min<size_t>(1, text.size());
    if (text.starts_with('"')) {
        length = std::min(text.find('"', 1), text.size() - 1) + 1;
        length += text.substr(length).starts_with(':'); // Version 6 has quoted record names.
    } else if (!text.empty() && !isDelimiter(text.front())) {
        while (length < text.size() && text[length - 1] != ':' && !isDelimiter(text[length]))
            ++length;
    }
    const std::string_view token = text.substr(0, length);
    text.remove_prefix(length);
    return token;
}

/// Returns NaN unless `token` is a number or a Boolean letter.
double parseScalar(std::string_view token)
{
    if (token == "Y" || token == "T")
        return 1;
    return token == "N" || token == "F" ? 0 : parseNumber(token).value_or(NAN);
}

} // namespace

FbxRecord parseRecords(std::string_view file, const Progress& progress)
{
    FbxRecord root;
    std::vector<FbxRecord*> stack{&root};
    FbxRecord* record = nullptr; // The record whose values are being read.
    std::string_view text = file;
    for (std::string_view token; !(token = takeToken(text)).empty();) {
        progress.throwIfCancelled();
        if (token.ends_with(':')) {
            record =
                &stack.back()->children.emplace_back(token.substr(0, token.size() - 1), text.substr(0, 0));
        } else if (token == "}" && stack.size() > 1) {
            stack.pop_back();
            record = nullptr;
        } else if (!record || token == "}") {
            throwErrorAt(file, token, Text::tr("unexpected token \"%1\"").arg(makeExcerpt(token)));
        } else if (token == "{") {
            stack.push_back(std::exchange(record, nullptr));
            parse_errors::checkNestingDepth(stack.size());
        } else {
            record->data = {record->data.begin(), text.begin()};
        }
    }
    if (stack.size() > 1)
        throwErrorAt(
            file, stack.back()->name,
            Text::tr("unexpected end of file in the record %1").arg(makeExcerpt(stack.back()->name)));
    return root;
}

std::vector<FbxValue> readValues(const FbxRecord& record)
{
    std::vector<FbxValue> values;
    std::string_view text = record.data;
    for (std::string_view token; values.size() < maxFbxValueCount && !(token = takeToken(text)).empty();) {
        if (token.starts_with('"'))
            values.push_back({std::string(token.substr(1, token.size() - 2)), 0, true});
        else
            values.push_back({std::string(token), parseScalar(token)});
    }
    return values;
}

std::vector<double> readArray(std::string_view file, const FbxRecord& record, const Progress& progress)
{
    // Version 7 has `Name: *count { a: numbers }`, and version 6 has `Name: numbers`.
    std::string_view text = record.data;
    const std::string_view countToken = takeToken(text);
    const FbxRecord* content = countToken.starts_with('*') ? record.findChild("a") : &record;
    text = content ? content->data : std::string_view();
    std::vector<double> numbers;
    for (std::string_view token; !(token = takeToken(text)).empty();) {
        progress.throwIfCancelled();
        const auto number = parsePrintedNumber(token);
        if (!number)
            throwErrorAt(file, token, Text::tr("\"%1\" is not a number").arg(makeExcerpt(token)));
        numbers.push_back(*number);
    }
    if (content != &record)
        if (const auto count = parseFullToken<size_t>(countToken.substr(1)); count && count != numbers.size())
            throwErrorAt(file, countToken,
                         parse_errors::formatValueCountMismatch(record.name, numbers.size(), *count));
    return numbers;
}

void throwErrorAt(std::string_view file, std::string_view part, const Text& cause)
{
    locateLine(file, part.begin() - file.begin()).throwError(cause);
}

} // namespace raygrove::inline io::fbx_ascii
