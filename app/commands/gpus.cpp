#include "app/table_output.h"

#include "core/gpu/gpu.h"

namespace raygrove::inline app {

int runGpusCommand(const Options& options)
{
    Table table{{}, {{"index", Text::tr("Index")}, {"name", Text::tr("Name")}}};
    for (int64_t index = 0; const std::string& name : listGpus())
        table.rows.push_back({index++, Text::fromLiteral(name)});
    table.notes.push_back(Text::tr("Default: %1").arg(getGpuName()));
    table.exportsNotes = options.format.empty();
    printTable(table, options);
    return 0;
}

} // namespace raygrove::inline app
