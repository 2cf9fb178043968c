#include "core/io/mesh/xml.h"

#include "core/base/number_parsing.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

#include <algorithm>

namespace raygrove::inline io {

void visitXmlTokens(const QByteArray& bytes, Progress& progress,
                    const std::function<void(const QXmlStreamReader&)>& visitor)
{
    QXmlStreamReader xml(bytes);
    xml.setNamespaceProcessing(false);
    try {
        qint64 reportedOffset = 0;
        for (int depth = 0; depth > 0 || !xml.isEndElement();) {
            if (xml.readNext(); xml.hasError())
                throw Error(Text::tr("XML parse error (%1)").arg(toText(xml.errorString())));
            if (xml.isDTD() && !xml.entityDeclarations().empty())
                throw Error(Text::tr("XML entities are not supported"));
            depth += int(xml.isStartElement()) - int(xml.isEndElement());
            parse_errors::checkNestingDepth(depth);
            if (xml.isStartElement() || xml.isEndElement() || (xml.isCharacters() && depth > 0))
                visitor(xml);
            if (xml.characterOffset() > reportedOffset + (1 << 16))
                progress.advance(
                    double(xml.characterOffset() - std::exchange(reportedOffset, xml.characterOffset())) /
                    bytes.size());
        }
        // A NUL byte after the root element is tolerated, but a second root element would be lost.
        while (!xml.atEnd())
            xml.readNext();
        if (xml.hasError() && !bytes.endsWith('\0'))
            throw Error(Text::tr("XML parse error (%1)").arg(toText(xml.errorString())));
    } catch (const Error& error) {
        FileLocation{FileLocation::Unit::Line, static_cast<uint64_t>(xml.lineNumber())}.throwError(
            error.message());
    }
}

std::string_view XmlElement::getAttribute(std::string_view attributeName) const
{
    for (const auto& [key, value] : attributes)
        if (key == attributeName)
            return value;
    return {};
}

const XmlElement* XmlElement::findElement(std::string_view path) const
{
    const size_t separator = path.find('/');
    const std::string_view childName = path.substr(0, separator);
    for (const XmlElement* child : children)
        if (childName == "*" || child->name == childName)
            if (const XmlElement* match = separator == std::string_view::npos
                                              ? child
                                              : child->findElement(path.substr(separator + 1)))
                return match;
    return nullptr;
}

const XmlElement& XmlElement::getElement(std::string_view path) const
{
    const XmlElement* element = findElement(path);
    if (!element)
        throwError(Text::tr("<%1> has no <%2> element").arg(name).arg(std::string(path)));
    return *element;
}

std::vector<double> XmlElement::parseNumbers(const Progress& progress) const
{
    const auto isSpace = [](unsigned char character) { return character <= ' '; };
    std::vector<double> numbers;
    for (const char* begin = text.begin();
         (begin = std::find_if_not(begin, text.end(), isSpace)) != text.end();) {
        const std::string_view token(begin, std::find_if(begin, text.end(), isSpace));
        const auto number = parsePrintedNumber(token);
        if (!number)
            throwError(Text::tr("\"%1\" is not a number").arg(makeExcerpt(token)));
        numbers.push_back(*number);
        begin += token.size();
        if (numbers.size() % 65536 == 0)
            progress.throwIfCancelled();
    }
    return numbers;
}

std::deque<XmlElement> parseXmlTree(const QByteArray& bytes, Progress& progress)
{
    std::deque<XmlElement> elements;
    std::vector<XmlElement*> stack;
    visitXmlTokens(bytes, progress, [&](const QXmlStreamReader& xml) {
        if (xml.isEndElement()) {
            stack.pop_back();
        } else if (xml.isCharacters()) {
            if (!xml.isWhitespace() || !stack.back()->text.isEmpty())
                stack.back()->text += xml.text().toUtf8();
        } else {
            XmlElement& element = elements.emplace_back();
            element.name =
                xml.qualifiedName().mid(xml.qualifiedName().indexOf(':') + 1).toUtf8().toStdString();
            element.lineNumber = xml.lineNumber();
            for (const QXmlStreamAttribute& attribute : xml.attributes())
                element.attributes.emplace_back(attribute.qualifiedName().toUtf8().toStdString(),
                                                attribute.value().trimmed().toUtf8().toStdString());
            if (!stack.empty()) {
                element.parent = stack.back();
                stack.back()->children.push_back(&element);
            }
            stack.push_back(&element);
        }
    });
    return elements;
}

} // namespace raygrove::inline io
