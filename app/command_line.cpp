#include "app/command_line.h"

#include "core/base/strings.h"
#include "core/nodes/registry.h"

#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <format>

namespace raygrove::inline app {
namespace {

class CommandLine {
public:
    CommandLine()
    {
        app.set_version_flag("--version", "Raygrove " RAYGROVE_VERSION);
        app.add_option(
            "FILE", m_options.input,
            "A mesh, sample:NAME, tree file, .grove graph or exported figure to open in the window");
        app.add_option("MORE", m_options.addedFiles, "Tree files and ray tables to open on that scene");
        app.require_subcommand(0, 1);
        addThreadsOption(app);
        addGpuOption(app);

        addFormatOptions(addMeshCommand("info", "Print mesh statistics", runInfoCommand), false);

        addStatsOptions(
            addTreeCommand("stats", "Print the statistics of trees on one or more meshes", runStatsCommand));
        addSweepOptions(
            addTreeCommand("sweep", "Measure trees over a range of parameter values", runSweepCommand));

        CLI::App& diffCommand = addTreeCommand(
            "diff", "List where the second tree differs from the first, and the cost of each difference",
            runDiffCommand);
        addParameterOptions(diffCommand, "tree_diff", {"rows"});
        addFormatOptions(diffCommand);

        addRenderOptions(
            addTreeCommand("render", "Render an image, with a panel for each tree", runRenderCommand));

        CLI::App& traceCommand =
            addTreeCommand("trace", "Trace rays from a CSV file and print the hits", runTraceCommand);
        traceCommand
            .add_option("--rays", m_options.raysPath,
                        "CSV with the columns ox,oy,oz,dx,dy,dz and optionally tmin,tmax")
            ->required();
        traceCommand.add_flag("--counts", m_options.printTraversalStats,
                              "Traverse the tree as built, and add the columns nodes,triangles");
        traceCommand.add_flag("--any-hit", m_options.anyHit, "Report any hit instead of the closest hit");

        CLI::App& raysCommand = addMeshCommand(
            "rays", "Print rays as CSV; by default those of the automatic camera", runRaysCommand);
        raysCommand.add_option(
            "--size", m_options.imageSize,
            "Image size in pixels, as WxH, with at most one ray per pixel; 160x100 by default");
        addParameterOptions(raysCommand, "ray_set", {"kind", "seed"});
        addCameraOptions(raysCommand);

        CLI::App& verifyCommand =
            addTreeCommand("verify", "Verify trees, or the hits of your own traversal, against brute force",
                           runVerifyCommand);
        addParameterOptions(verifyCommand, "verify", {"rays", "seed", "max_sah"});
        addParameterOptions(verifyCommand, "tree_file", {"tolerance"});
        addHitComparisonOptions(verifyCommand);
        addFormatOptions(verifyCommand);

        CLI::App& exportCommand = addTreeCommand(
            "export", "Write a tree as JSON (.json) or binary (.rgtree), or its AABBs as lines",
            runExportCommand);
        addOutputOption(exportCommand)->required();
        CLI::Option* boxes = exportCommand.add_option(
            "--boxes", m_options.boxLevels,
            "Write the AABBs of a level (3) or level range (0..4) as .obj, .glb or .gltf");
        addParameterOptions(exportCommand, "save_boxes", {"z_up"});
        exportCommand.get_option("--z-up")->needs(boxes);

        CLI::App& reportCommand = addTreeCommand(
            "report", "Write an HTML page with the images, statistics and diagnostics of trees",
            runReportCommand);
        addOutputOption(reportCommand)->required();
        addParameterOptions(reportCommand, "report", {"title", "level", "samples"});
        addParameterOptions(reportCommand, "statistics", {"epo"});
        addCameraOptions(reportCommand);

        CLI::App& runCommand =
            addCommand("run", "Run a graph's Export nodes, or write its main view with -o", runGraphCommand);
        runCommand.add_option("GRAPH", m_options.input, "A .grove file, or a figure that Raygrove exported")
            ->required();
        runCommand
            .add_option("--set", m_options.assignments,
                        "NODE.KEY=VALUE overrides a parameter; may be repeated")
            ->allow_extra_args(false);
        runCommand.add_option("--step", m_options.lessonStep, "Apply this lesson step (1-based) first")
            ->check(CLI::Range(1, 1000));
        CLI::Option* runOutput = addOutputOption(runCommand);
        runCommand.add_option("--size", m_options.imageSize, "Total image size in pixels, as WxH")
            ->needs(runOutput);
        CLI::Option* handout = runCommand
                                   .add_flag("--handout", m_options.writesHandout,
                                             "Write the whole lesson as .pdf, .html or .grovepack")
                                   ->needs(runOutput)
                                   ->excludes("--step")
                                   ->excludes("--size");
        runCommand.add_flag("--answers", m_options.includesAnswers, "Include the answers in the handout")
            ->needs(handout);
        addSequenceOptions(runCommand);
        addOverwriteOption(runCommand);
        addLanguageOption(runCommand);
        addParameterOptions(runCommand, "export", {"embed_graph"});
        addGpuOption(runCommand);

        addFormatOptions(addCommand("gpus", "List the devices that --gpu can select", runGpusCommand));

        CLI::App& nodesCommand = addCommand("nodes", "Describe all node types, or only TYPE", listNodes);
        nodesCommand.add_option("TYPE", m_options.input, "A node type key, as in a .grove file");
        nodesCommand.add_flag_callback(
            "--markdown", [this] { m_options.format = "md"; }, "Print as Markdown");
    }

    CLI::App app{"Raygrove visualizes, measures and verifies BVHs and KD-trees.", "raygrove"};
    Invocation invocation;

private:
    void addThreadsOption(CLI::App& subcommand)
    {
        subcommand.add_option("--threads", invocation.threadCount, "Maximum thread count")
            ->check(CLI::Range(1, 4096));
    }

    CLI::Option* addGpuOption(CLI::App& subcommand)
    {
        return subcommand
            .add_option("--gpu", m_options.gpuSelector,
                        "The GPU to use: an index or part of a name from raygrove gpus")
            ->type_name("INDEX|NAME");
    }

    CLI::App& addCommand(const char* name, const char* help, int (*handler)(const Options&))
    {
        CLI::App& subcommand = *app.add_subcommand(name, help);
        subcommand.callback([this, handler] { invocation.command = handler; });
        addThreadsOption(subcommand);
        return subcommand;
    }

    CLI::App& addMeshCommand(const char* name, const char* help, int (*handler)(const Options&))
    {
        CLI::App& subcommand = addCommand(name, help, handler);
        subcommand.add_option("MESH", m_options.input, "A mesh file, or sample:NAME[:detail=N]")->required();
        return subcommand;
    }

    CLI::App& addTreeCommand(const char* name, const char* help, int (*handler)(const Options&))
    {
        CLI::App& subcommand = addMeshCommand(name, help, handler);
        subcommand
            .add_option("--tree", m_options.trees,
                        std::format("file:PATH, NAME or NAME:key=value,... where NAME is one of {}. PATH may "
                                    "have the {{dir}} and {{stem}} of the mesh",
                                    joinStrings(getBuilderNames(), ", ")))
            ->required()
            ->allow_extra_args(false);
        subcommand.add_option("--tree-names", m_options.treeNames,
                              "The trees' names, in order and separated by |");
        const CLI::Option* deviceOption =
            subcommand
                .add_option_function<std::string>(
                    "--device", [this](const std::string& device) { m_options.useGpu = device == "gpu"; },
                    "Compute device; gpu applies to bvh-morton, trace, verify and heatmaps")
                ->check(CLI::IsMember({"cpu", "gpu"}, CLI::ignore_case));
        CLI::Option* gpuOption = addGpuOption(subcommand);
        gpuOption->description(gpuOption->get_description() + "; implies --device gpu")
            ->each([this, deviceOption](const std::string&) { m_options.useGpu |= deviceOption->empty(); });
        return subcommand;
    }

    void addFormatOptions(CLI::App& subcommand, bool isTable = true)
    {
        CLI::App& formatGroup = *subcommand.add_option_group("Formats")->require_option(0, 1);
        for (const auto& [flag, extension] :
             {std::pair{"--json", "json"}, {"--csv", "csv"}, {"--markdown", "md"}, {"--latex", "tex"}})
            if (isTable || std::string_view(extension) == "json")
                formatGroup.add_flag_callback(
                    flag, [this, format = extension] { m_options.format = format; }, "Print in this format");
        if (isTable)
            addParameterOptions(subcommand, "format_table", {"columns", "decimals", "column_names", "notes"});
    }

    void addMeasurementOptions(CLI::App& subcommand, const QString& type)
    {
        subcommand.add_option("--mesh", m_options.additionalMeshes, "An additional mesh; may be repeated")
            ->allow_extra_args(false);
        subcommand
            .add_option("--sah-costs", m_options.sahCosts,
                        "The constants of the reported SAH and EPO; 1,1 by default")
            ->type_name("CT,CI");
        subcommand.add_option("--size", m_options.imageSize,
                              "The workload's image size in pixels, as WxH; 320x200 by default");
        addParameterOptions(subcommand, type, {"workload", "repeats"});
        addParameterOptions(subcommand, "format_table", {"bold"});
    }

    void addStatsOptions(CLI::App& subcommand)
    {
        subcommand.add_flag("--epo", m_options.computeEpo, "Also compute the end-point overlap (EPO)");
        subcommand.add_option("--table", m_options.table, "The statistics table to print")
            ->check(CLI::IsMember({"summary", "levels", "leaf_sizes", "reasons", "memory", "objects",
                                   "triangles", "regret", "instances", "blases"}));
        subcommand.add_flag("--findings", m_options.printDiagnostics,
                            "Print the causes of excess cost and their measured remedies");
        addMeasurementOptions(subcommand, "results");
        subcommand.add_option("--mesh-names", m_options.meshNames,
                              "The meshes' names in the table, in order and separated by |");
        subcommand
            .add_option("--ray-file", m_options.raysPath,
                        "CSV of the workload's rays; may have {dir} and {stem}")
            ->excludes("--workload");
        addParameterOptions(subcommand, "results", {"any_hit", "builds"});
        addParameterOptions(subcommand, "format_table", {"pivot", "baseline", "ratios_only", "geomean"});
        addParameterOptions(subcommand, "memory_traffic",
                            {"node_size", "node_order", "line_size", "cache_size"});
        addCameraOptions(subcommand);
        addFormatOptions(subcommand);
    }

    void addHitComparisonOptions(CLI::App& subcommand)
    {
        CLI::Option* rays =
            subcommand.add_option("--ray-file", m_options.raysPath, "CSV of the rays that --hits belongs to");
        CLI::Option* hits = subcommand.add_option(
            "--hits", m_options.hitsPath, "CSV with the columns triangle,t, to compare with the exact hits");
        subcommand
            .add_option("--submissions", m_options.submissionsDirectory,
                        "Verify each tree file in this directory and, with --ray-file, each hit table")
            ->check(CLI::ExistingDirectory)
            ->excludes(hits)
            ->each([&subcommand](const std::string&) { subcommand.get_option("--tree")->required(false); });
        hits->needs(rays)->excludes("--rays", "--seed", "--max-sah");
        addParameterOptions(subcommand, "hit_file", {"any_hit"});
        subcommand.get_option("--any-hit")->needs(hits);
        addOutputOption(subcommand)
            ->description("With --hits: an image of the wrong pixels, or a table of the wrong rays")
            ->needs(hits);
    }

    void addSweepOptions(CLI::App& subcommand)
    {
        subcommand
            .add_option("--vary", m_options.variations,
                        getRegistry().find("sweep")->findParameter("vary")->help.toEnglish() +
                            " May be given twice.")
            ->required()
            ->allow_extra_args(false);
        addMeasurementOptions(subcommand, "sweep");
        addParameterOptions(subcommand, "sweep", {"goal", "epo"});
        addParameterOptions(subcommand, "plot", {"kind", "y", "log_x", "log_y"});
        addParameterOptions(subcommand, "export", {"style", "embed_graph"});
        addPageOptions(subcommand);
        addFormatOptions(subcommand);
        addOutputOption(subcommand);
        addLanguageOption(subcommand);
    }

    CLI::Option* addOutputOption(CLI::App& subcommand)
    {
        return subcommand.add_option("-o,--output", m_options.output, "Output file path");
    }

    void addLanguageOption(CLI::App& subcommand)
    {
        subcommand.add_option("--language", m_options.language, "The language of the figure's text")
            ->check(CLI::IsMember({"en", "zh_CN"}));
    }

    void addOverwriteOption(CLI::App& subcommand)
    {
        subcommand.add_flag(
            "--overwrite", m_options.overwrite,
            "Also replace files that Raygrove did not write, and write outside the graph's directory");
    }

    static std::vector<std::string> getChoiceKeys(const Parameter& parameter)
    {
        std::vector<std::string> keys;
        std::ranges::transform(parameter.choices, std::back_inserter(keys),
                               [](const Choice& choice) { return choice.key.toStdString(); });
        return keys;
    }

    /// Adds an option for each parameter in `keys`, generated from its declaration in the node type `type`.
    void addParameterOptions(CLI::App& subcommand, const QString& type, const QStringList& keys)
    {
        const NodeType& nodeType = *getRegistry().find(type);
        for (const QString& key : keys) {
            const Parameter& parameter = *nodeType.findParameter(key);
            const std::string name = "--" + QString(key).replace('_', '-').toStdString();
            const auto setParameter = [this, qualifiedKey =
                                                 (type + '.' + key).toStdString()](const std::string& text) {
                m_options.parameters[qualifiedKey] = text;
            };
            CLI::Option* option = nullptr;
            if (parameter.kind == Parameter::Kind::Boolean)
                option = subcommand.add_flag_function(
                    parameter.defaultValue.toBool() ? name + ",!--no-" + name.substr(2) : name,
                    [setParameter](int64_t count) { setParameter(count > 0 ? "true" : "false"); },
                    parameter.help.toEnglish());
            else
                option = subcommand
                             .add_option_function<std::string>(name, setParameter, parameter.help.toEnglish())
                             ->type_name(parameter.kind == Parameter::Kind::Vector ? "X,Y,Z" : "VALUE");
            if (!parameter.choices.empty())
                option->type_name(joinStrings(getChoiceKeys(parameter), "|"));
            option->group(nodeType.label.toEnglish());
        }
    }

    void addSequenceOptions(CLI::App& subcommand)
    {
        addParameterOptions(subcommand, "export",
                            {"sequence", "frames", "vary", "max_frames", "fps", "single_file"});
        addParameterOptions(subcommand, "animate", {"kind", "amount"});
        addParameterOptions(subcommand, "update", {"upkeep"});
    }

    void addPageOptions(CLI::App& subcommand)
    {
        addParameterOptions(subcommand, "layout",
                            {"page", "width_mm", "height_mm", "points", "font", "legend", "caption"});
        subcommand.get_option("--width-mm")->each([this](const std::string&) {
            m_options.parameters.try_emplace("layout.page", "custom");
        });
        subcommand
            .add_option(
                "--annotate", m_options.annotations,
                "A label or arrow, as panel=N,x=X,y=Y,tip_x=X,tip_y=Y,color=NAME,text=TEXT; may be repeated")
            ->allow_extra_args(false);
    }

    void addCameraOptions(CLI::App& subcommand)
    {
        addParameterOptions(subcommand, "camera",
                            {"position", "target", "fov", "aspect", "orthographic", "up", "section",
                             "section_at", "cutaway", "cutaway_depth"});
    }

    void addRenderOptions(CLI::App& subcommand)
    {
        std::vector<std::string> views =
            getChoiceKeys(*getRegistry().find("render")->findParameter("shading"));
        views.front() = "shaded";
        views.append_range(getChoiceKeys(*getRegistry().find("heatmap")->findParameter("counter")));
        views.emplace_back("flat");
        subcommand
            .add_option("--view", m_options.view, "A shading mode, a heatmap counter, or flat for a 2D mesh")
            ->check(CLI::IsMember(views));
        subcommand.add_flag("--difference", m_options.difference,
                            "One heatmap of the first tree minus the second");
        subcommand.add_option("--boxes", m_options.boxLevels,
                              "Draw the AABBs of a level (3) or level range (0..4)");
        subcommand.add_option("--size", m_options.imageSize,
                              "Total image size in pixels, as WxH; 1600x1000 by default. A page has its "
                              "printed size at --dpi instead");
        addOutputOption(subcommand)->required();
        addOverwriteOption(subcommand);
        addLanguageOption(subcommand);
        addParameterOptions(subcommand, "export", {"columns", "style", "dpi", "embed_graph"});
        addSequenceOptions(subcommand);
        addParameterOptions(subcommand, "selection", {"origin", "direction"});
        addPageOptions(subcommand);
        addParameterOptions(subcommand, "layout",
                            {"labels", "letters", "shared_bar", "captions", "column_headings", "row_headings",
                             "auto_headings", "contact_sheet"});
        subcommand
            .add_option("--inset", m_options.insets,
                        "A magnified region, as x=X,y=Y,zoom=Z,corner=NAME,size=S,panel=N; may be repeated")
            ->allow_extra_args(false);
        subcommand
            .add_option("--mesh", m_options.additionalMeshes, "A mesh for an additional row; may be repeated")
            ->allow_extra_args(false);
        addCameraOptions(subcommand);
        addParameterOptions(
            subcommand, "render",
            {"clay", "samples", "denoise", "adaptive", "bounces", "self_check", "ancestor_level"});
        addParameterOptions(
            subcommand, "boxes",
            {"color_by", "faces", "face_opacity", "overlap", "fade", "hidden", "kd_style", "line_width"});
        addParameterOptions(subcommand, "heatmap", {"node_size", "node_order", "line_size", "cache_size"});
        addParameterOptions(subcommand, "heatmap",
                            {"rays", "logarithmic", "top", "any_hit", "stack", "stack_size", "near_first",
                             "prune", "early_exit", "mailbox"});
    }

    Options& m_options = invocation.options;
};

} // namespace

std::variant<Invocation, int> parseCommandLine(int argc, char** argv)
{
    QCoreApplication::setApplicationVersion(RAYGROVE_VERSION);
    CommandLine commandLine;
    try {
        // A mistyped command would otherwise be parsed as the FILE argument.
        const std::string firstArgument = argc > 1 ? argv[1] : "-";
        const auto matchingCommands = commandLine.app.get_subcommands(
            [&](const CLI::App* command) { return command->get_name() == firstArgument; });
        if (matchingCommands.empty() && !firstArgument.starts_with('-') &&
            firstArgument.find_first_of(".:/\\") == std::string::npos)
            throw CLI::ValidationError(
                std::format("unknown command \"{}\"; expected a command or a file name with an extension",
                            firstArgument));
        commandLine.app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return commandLine.app.exit(error) == 0 ? 0 : 2;
    }
    return commandLine.invocation;
}

} // namespace raygrove::inline app
