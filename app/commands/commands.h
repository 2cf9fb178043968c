// Declares the subcommands, one per source file. Each returns the exit status, or throws Error on invalid
// input.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace raygrove::inline app {

struct Options {
    std::string input;                   ///< MESH, GRAPH or FILE.
    std::vector<std::string> addedFiles; ///< Opened in the window after `input`.
    std::string output;
    bool overwrite = false;
    std::string language; ///< Of the text in a figure; empty for the default.
    std::vector<std::string> trees;
    std::string treeNames;
    std::string format; ///< Table format, as a file extension; empty for plain text.
    std::vector<std::string> variations, additionalMeshes;
    bool printDiagnostics = false;

    bool computeEpo = false;
    std::string table = "summary";
    std::string sahCosts, meshNames;

    std::string raysPath, hitsPath, submissionsDirectory;
    bool printTraversalStats = false;
    bool anyHit = false;
    bool useGpu = false;
    std::string gpuSelector; ///< See selectGpu().

    std::string view = "shaded";
    std::string boxLevels;
    std::string imageSize;
    bool difference = false;
    std::vector<std::string> insets, annotations; ///< Each is a list of KEY=VALUE.

    std::vector<std::string> assignments;
    size_t lessonStep = 0; ///< 1-based; 0 if unset.
    bool writesHandout = false, includesAnswers = false;
    /// Node parameter overrides, keyed by "type.key".
    std::map<std::string, std::string> parameters;

    /// Returns the option of the first entry of `parameters` for the node type `type`, or an empty string.
    std::string findParameterOption(const std::string& type) const
    {
        const auto entry = parameters.lower_bound(type + '.');
        if (entry == parameters.end() || !entry->first.starts_with(type + '.'))
            return {};
        std::string option = "--" + entry->first.substr(type.size() + 1);
        std::ranges::replace(option, '_', '-');
        return option;
    }
};

int runInfoCommand(const Options& options);
int runStatsCommand(const Options& options);
int runDiffCommand(const Options& options);
int runRenderCommand(const Options& options);
int runTraceCommand(const Options& options);
int runRaysCommand(const Options& options);
int runVerifyCommand(const Options& options);
int verifySubmissions(Options options);
int runExportCommand(const Options& options);
int runReportCommand(const Options& options);
int runSweepCommand(const Options& options);
int runGraphCommand(const Options& options);
int listNodes(const Options& options);
int runGpusCommand(const Options& options);
int openWindow(const Options& options);

} // namespace raygrove::inline app
