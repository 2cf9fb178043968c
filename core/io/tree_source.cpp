#include "core/io/tree_source.h"

#include "core/base/number_parsing.h"
#include "core/io/binary_tree_file.h"
#include "core/io/tree_document.h"

#include <QString>

namespace raygrove::inline io {

std::unique_ptr<TreeSource> openTreeSource(const QByteArray& bytes)
{
    constexpr int maxNameLength = 100;
    std::unique_ptr<TreeSource> source =
        isBinaryTreeFile(bytes) ? openBinaryTreeFile(bytes) : std::make_unique<TreeDocument>(bytes);
    TreeFileHeader& header = source->header;
    if (header.kind != "bvh" && header.kind != "kd" && header.kind != "tlas")
        throw Error(Text::tr("\"kind\" is \"%1\", expected \"bvh\", \"kd\" or \"tlas\"")
                        .arg(makeExcerpt(header.kind)));
    header.name = QString::fromStdString(header.name).simplified().left(maxNameLength).toStdString();
    if (!(header.buildSeconds > 0 && header.buildSeconds < 1e9))
        header.buildSeconds = 0;
    return source;
}

} // namespace raygrove::inline io
