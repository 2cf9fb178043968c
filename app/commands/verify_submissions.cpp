// `verify --submissions`: checks each tree file and hit table in a directory, and prints a row for each.
#include "app/pipeline.h"
#include "app/table_output.h"
#include "core/io/tree_file.h"
#include "core/qt_support/translation.h"

#include <QDir>
#include <QDirIterator>
#include <array>

namespace raygrove::inline app {
namespace {

bool isTreeSubmission(const QFileInfo& file)
{
    return getTreeFileExtensions().contains(file.suffix().toLower());
}

/// Returns the tree files under `directory`, and its hit tables if `rayFile` exists, sorted by path.
QFileInfoList listSubmissions(const QString& directory, const QFileInfo& rayFile)
{
    QFileInfoList files;
    for (QDirIterator iterator(directory, QDir::Files | QDir::NoSymLinks, QDirIterator::Subdirectories);
         iterator.hasNext();) {
        const QFileInfo file = iterator.nextFileInfo();
        const bool isHitTable = rayFile.exists() &&
                                QStringList{"csv", "tsv"}.contains(file.suffix().toLower()) &&
                                file.fileName() != rayFile.fileName();
        if (isHitTable || isTreeSubmission(file))
            files += file;
    }
    std::ranges::sort(files, {}, &QFileInfo::filePath);
    return files;
}

/// Returns the path of the tree file with the name of `hitTable`, or of the only tree file beside it.
QString findTraversedTree(const QFileInfoList& files, const QFileInfo& hitTable)
{
    QStringList siblings;
    for (const QFileInfo& file : files) {
        if (!isTreeSubmission(file) || file.path() != hitTable.path())
            continue;
        if (file.completeBaseName() == hitTable.completeBaseName())
            return file.filePath();
        siblings += file.filePath();
    }
    return siblings.size() == 1 ? siblings.front() : QString();
}

Cell getFirstRowCell(const Table& table, std::string_view key)
{
    const std::optional<size_t> column = table.findColumn(key);
    return column ? table.rows.front()[*column] : Cell();
}

/// Returns the bug that reproduces a hit table, or the keys of the checks that a tree fails.
Cell diagnoseSubmission(const Table& table)
{
    if (table.findColumn("likely_cause") || table.checkStatus != CheckStatus::Fail)
        return getFirstRowCell(table, "likely_cause");
    QStringList causes;
    for (const char* key :
         {"children_outside_parent", "uncovered_triangles", "missing_triangles", "unknown_triangles",
          "invalid_links", "unreachable_nodes", "mesh_mismatches", "disagreements"})
        if (toNumber(getFirstRowCell(table, key)) > 0 &&
            (causes.empty() || qstrcmp(key, "disagreements") != 0))
            causes += key;
    return toText(causes.empty() ? "sah" : causes.join(", "));
}

struct Symptom {
    const char* key; ///< A column of a hit table's comparison.
    Text explanation;
};

/// Returns the kind of mismatch that most of the wrong hits have, if no single known bug reproduces `table`.
std::optional<Symptom> findDominantSymptom(const Table& table)
{
    const std::array<Symptom, 5> symptoms{
        {{"missed", Text::tr("Most are misses, so the traversal skips a box, a child or a triangle.")},
         {"not_closest",
          Text::tr(
              "Most lie beyond the closest hit. Keep a hit only if it is closer than the previous one.")},
         {"wrong_triangle",
          Text::tr("Most have the right distance but another triangle. Report its index in the mesh.")},
         {"wrong_distance",
          Text::tr("Most have the right triangle but another distance. Report t in units of the direction.")},
         {"spurious",
          Text::tr("Most are hits where there is none, so the triangle test accepts too much.")}}};
    const double mismatchCount = toNumber(getFirstRowCell(table, "disagreements")).value_or(0);
    if (getFirstRowCell(table, "likely_cause") == Cell(toText("unknown")))
        for (const Symptom& symptom : symptoms)
            if (toNumber(getFirstRowCell(table, symptom.key)) > mismatchCount / 2)
                return symptom;
    return std::nullopt;
}

/// Returns the cells "likely_cause" and "details".
std::pair<Cell, Cell> explainSubmission(const Table& table)
{
    if (const std::optional<Symptom> symptom = findDominantSymptom(table)) {
        const auto getCount = [&](const char* key) {
            return Text::fromCount(toNumber(getFirstRowCell(table, key)).value_or(0));
        };
        return {toText(symptom->key), Text::tr("Wrong hits: %1 of %2. %3")
                                          .arg(getCount("disagreements"))
                                          .arg(getCount("rays"))
                                          .arg(symptom->explanation)};
    }
    return {diagnoseSubmission(table),
            table.checkStatus == CheckStatus::Pass ? Cell() : Cell(table.notes.at(0))};
}

class SubmissionChecker {
public:
    explicit SubmissionChecker(const Options& options)
        : m_pipeline(options), m_referenceTree(m_pipeline.addSingleTree())
    {
        // An unreadable mesh or ray file is an error of the command, not of a submission.
        m_pipeline.evaluateOutput(m_referenceTree);
        m_mesh = m_pipeline.graph.findSources({m_referenceTree.node, "mesh"}).at(0);
        if (!options.raysPath.empty()) {
            m_rays = {m_pipeline
                          .appendNode("ray_file",
                                      {{"path", QString::fromStdString(options.raysPath)}, {"rows", 1}},
                                      {{"tree", m_referenceTree}})
                          .node,
                      "rays"};
            m_pipeline.evaluateOutput(m_rays);
        }
        m_sharedGraph = m_pipeline.graph;
    }

    Table checkTree(const QString& path)
    {
        m_pipeline.graph = m_sharedGraph;
        return *m_pipeline
                    .evaluateOutput(m_pipeline.addMultiInputNode("verify", "trees", {addTreeFile(path)}))
                    .as<Table>();
    }

    /// Simulates the bugs in the tree at `treePath`, or in the reference tree if that is empty or unreadable.
    Table checkHits(const QString& path, const QString& treePath)
    try {
        m_pipeline.graph = m_sharedGraph;
        const Socket tree = treePath.isEmpty() ? m_referenceTree : addTreeFile(treePath);
        return *m_pipeline
                    .evaluateOutput(m_pipeline.appendNode("hit_file", {{"path", path}},
                                                          {{"rays", m_rays}, {"trees", tree}}))
                    .as<Table>();
    } catch (const Error& error) {
        if (!treePath.isEmpty())
            return checkHits(path, {});
        return {.columns = {{"status"}},
                .rows = {{Text::tr("unreadable")}},
                .notes = {error.message()},
                .checkStatus = CheckStatus::Unreadable};
    }

private:
    Socket addTreeFile(const QString& path)
    {
        return m_pipeline.appendNode("tree_file", {{"path", path}}, {{"mesh", m_mesh}});
    }

    Pipeline m_pipeline;
    Socket m_referenceTree, m_mesh, m_rays;
    Graph m_sharedGraph;
};

} // namespace

int verifySubmissions(Options options)
{
    if (options.trees.empty())
        options.trees = {"bvh-binned"};
    const QDir directory(QString::fromStdString(options.submissionsDirectory));
    SubmissionChecker checker(options);
    const QFileInfoList files =
        listSubmissions(directory.absolutePath(), QFileInfo(QString::fromStdString(options.raysPath)));
    if (files.empty())
        throw Error(Text::tr("--submissions: %1 has no tree file, and no hit table for a --ray-file.")
                        .arg(toText(directory.path())));
    Table summary{.title = Text::tr("Verification"),
                  .columns = {{"file", Text::tr("File")},
                              {"status", Text::tr("Status")},
                              {"likely_cause", Text::tr("Likely cause")},
                              {"disagreements", Text::tr("Hit mismatches")},
                              {"sah", Text::tr("SAH cost")},
                              {"details", Text::tr("Details")}}};
    for (const QFileInfo& file : files) {
        const Table table = isTreeSubmission(file)
                                ? checker.checkTree(file.filePath())
                                : checker.checkHits(file.filePath(), findTraversedTree(files, file));
        const auto [cause, details] = explainSubmission(table);
        summary.rows.push_back(
            {toText(directory.relativeFilePath(file.filePath())), getFirstRowCell(table, "status"), cause,
             getFirstRowCell(table, "disagreements"), getFirstRowCell(table, "sah"), details});
        summary.checkStatus = std::max(summary.checkStatus, table.checkStatus);
    }
    printTable(summary, options);
    return std::to_underlying(summary.checkStatus);
}

} // namespace raygrove::inline app
