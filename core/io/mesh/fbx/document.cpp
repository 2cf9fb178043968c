#include "core/io/mesh/fbx/document.h"

#include "core/base/number_parsing.h"
#include "core/io/mesh/fbx/encodings.h"
#include "core/qt_support/input_file.h"

#include <algorithm>

namespace raygrove::inline io {

const FbxRecord* FbxRecord::findChild(std::string_view childName) const
{
    const auto child = std::ranges::find(children, childName, &FbxRecord::name);
    return child == children.end() ? nullptr : &*child;
}

FbxDocument::FbxDocument(const QByteArray& bytes, Progress& progress)
    : m_bytes(decodeText(bytes)), m_progress(progress),
      m_isBinary(toStringView(m_bytes).starts_with(fbx_binary::signature))
{
    const std::string_view file = toStringView(m_bytes);
    if (m_isBinary) {
        checkVersion(fbx_binary::readVersion(file));
        m_root = fbx_binary::parseRecords(file, progress);
    } else {
        m_root = fbx_ascii::parseRecords(file, progress);
        if (const FbxRecord* header = m_root.findChild("FBXHeaderExtension"))
            if (const auto version = parseFullToken<int64_t>(readText(*header, "FBXVersion")))
                checkVersion(*version);
    }
    if (!m_root.findChild("Objects"))
        throw Error(Text::tr("there is no Objects record; expected an FBX file of version 6000 or later"));
    progress.advance(0.2);
}

void FbxDocument::checkVersion(int64_t version)
{
    if (version < 6000)
        throw Error(Text::tr("FBX version %1 is not supported; expected 6000 or later").arg(version));
}

std::vector<FbxValue> FbxDocument::readValues(const FbxRecord& record) const
{
    m_progress.throwIfCancelled();
    return m_isBinary ? fbx_binary::readValues(toStringView(m_bytes), record) : fbx_ascii::readValues(record);
}

std::string FbxDocument::readText(const FbxRecord& parent, std::string_view childName) const
{
    const FbxRecord* child = parent.findChild(childName);
    const std::vector<FbxValue> values = child ? readValues(*child) : std::vector<FbxValue>();
    return values.empty() ? std::string() : values.front().text;
}

std::vector<double> FbxDocument::readArray(const FbxRecord& parent, std::string_view childName)
{
    const FbxRecord* child = parent.findChild(childName);
    if (!child)
        return {};
    return m_isBinary ? fbx_binary::readArray(toStringView(m_bytes), *child, m_budget, m_progress)
                      : fbx_ascii::readArray(toStringView(m_bytes), *child, m_progress);
}

void FbxDocument::throwError(const FbxRecord& record, const Text& cause) const
{
    if (m_isBinary)
        fbx_binary::throwErrorAt(toStringView(m_bytes), record.name, cause);
    fbx_ascii::throwErrorAt(toStringView(m_bytes), record.name, cause);
}

} // namespace raygrove::inline io
