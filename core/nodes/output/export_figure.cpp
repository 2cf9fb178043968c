#include "core/nodes/output/export_figure.h"

#include "core/nodes/provenance.h"
#include "core/nodes/registry.h"
#include "core/nodes/sequences/reevaluation.h"
#include "core/nodes/sockets.h"
#include "core/qt_support/translation.h"

#include <QFileInfo>

namespace raygrove::inline nodes {
namespace {

enum class FigureBackground { Dark, White, Transparent };

FigureStyle makeFigureStyle(FigureBackground background)
{
    FigureStyle style =
        background == FigureBackground::Dark ? FigureStyle::makeDark() : FigureStyle::makeLight();
    if (background == FigureBackground::Transparent)
        style.background.setAlpha(0);
    return style;
}

TypedParameter<int> makeDimensionParameter(const char* key, Text label, int defaultValue)
{
    return Parameter::makeInteger(key, std::move(label),
                                  Text::tr("The image size in pixels. A Layout defines its own size."),
                                  defaultValue, 16, maxImageDimension)
        .hideOnNode();
}

/// Adds the parameters of a sequence, and reads them.
class SequenceParameters {
public:
    explicit SequenceParameters(NodeType& type)
        : m_kind(type.add(Parameter::makeChoice<std::optional<SequenceKind>>(
                              "sequence", Text::tr("Sequence"),
                              Text::tr("Writes an animation or numbered frames instead of a single image."),
                              {{std::nullopt, "off", Text::tr("Single image")},
                               {SequenceKind::Turntable, "turntable", Text::tr("Turntable")},
                               {SequenceKind::Levels, "levels", Text::tr("Level by level")},
                               {SequenceKind::Steps, "steps", Text::tr("Traversal steps")},
                               {SequenceKind::Splits, "splits", Text::tr("Split by split")},
                               {SequenceKind::Motion, "motion", Text::tr("Moving scene")},
                               {SequenceKind::Parameter, "parameter", Text::tr("Swept parameter")}})
                              .hideOnNode())),
          m_frameCount(
              type.add(Parameter::makeInteger("frames", Text::tr("Frames"),
                                              Text::tr("The number of frames per revolution."), 36, 1, 9999)
                           .hideOnNode()
                           .enableIfEqual(m_kind, SequenceKind::Turntable))),
          m_variation(type.add(
              Parameter::makeString("vary", Text::tr("Parameter"),
                                    Text::tr("The parameter and its value in each frame: leaf=1..32*2, "
                                             "bvh.bins=2,4,8 or rule=median,binned."),
                                    "leaf=1..32*2")
                  .hideOnNode()
                  .enableIfEqual(m_kind, SequenceKind::Parameter))),
          m_maxFrameCount(
              type.add(Parameter::makeOptionalInteger("max_frames", Text::tr("Max frames"),
                                                      Text::tr("Ends the sequence early. Automatic is 64 for "
                                                               "splits, and otherwise no limit."),
                                                      1, 9999)
                           .hideOnNode()
                           .enableIfNotEqual(m_kind, std::nullopt))),
          m_frameRate(type.add(
              Parameter::makeOptionalReal("fps", Text::tr("Frames per second"),
                                          Text::tr("Automatic depends on the sequence, from 1 for levels to "
                                                   "12 for a turntable."),
                                          0.1, maxFrameRate, 1)
                  .hideOnNode()
                  .enableIfNotEqual(m_kind, std::nullopt))),
          m_isSingleFile(type.add(
              Parameter::makeBoolean("single_file", Text::tr("Single file"),
                                     Text::tr("Writes one PDF with a page for each frame. A GIF, MP4 or "
                                              "WebM is always a single file."),
                                     false)
                  .hideOnNode()
                  .enableIfNotEqual(m_kind, std::nullopt)))
    {
    }

    std::optional<SequenceSettings> getSettings(const NodeArguments& arguments) const
    {
        return arguments.get(m_kind).transform([&](SequenceKind kind) {
            return SequenceSettings{kind, arguments.get(m_frameCount), arguments.get(m_maxFrameCount),
                                    arguments.get(m_frameRate), arguments.get(m_variation)};
        });
    }
    bool isSingleFile(const NodeArguments& arguments) const { return arguments.get(m_isSingleFile); }

private:
    ParameterHandle<std::optional<SequenceKind>> m_kind;
    ParameterHandle<int> m_frameCount;
    ParameterHandle<QString> m_variation;
    ParameterHandle<std::optional<int>> m_maxFrameCount;
    ParameterHandle<std::optional<double>> m_frameRate;
    ParameterHandle<bool> m_isSingleFile;
};

/// The Export node's type, with the functions that read its arguments.
struct ExportDeclaration {
    NodeType type;
    std::function<PreparedSequence(const NodeArguments&, const EvaluatedNode&, Progress&)> prepareSequence;
};

Text writeSequence(const PreparedSequence& prepared, bool isSingleFile, const WriteContext& context)
{
    const auto& [sequence, format] = prepared;
    const Text summary = isSingleFile ? exportAnimation(sequence, context.target, format, context.progress)
                                      : exportFrames(sequence, context.target, format, context.progress);
    return sequence.frameCount < sequence.unlimitedFrameCount
               ? Text::tr("%1 The complete sequence has %2 frames.")
                     .arg(summary)
                     .arg(Text::fromCount(sequence.unlimitedFrameCount))
               : summary;
}

ExportDeclaration makeExportDeclaration()
{
    NodeType type{
        .key = "export",
        .label = Text::tr("Export"),
        .help = Text::tr(
            "Writes views to an image with the graph embedded or to an animation, or a table to CSV, "
            "JSON, Markdown or LaTeX, on request."),
        .category = &categories::output,
        .isInstant = true};
    const auto views = type.add(sockets::makeViewsInput());
    const auto selection = type.add(sockets::makeOptionalInput("selection", sockets::selection));
    type.add(Parameter::makeFile(Parameter::Kind::OutputFile,
                                 Text::tr("The output path. The extension determines the format."),
                                 getExportExtensions() + getVideoExtensions()));
    const auto width = type.add(makeDimensionParameter("width", Text::tr("Width", "of a picture"), 1600));
    const auto height = type.add(makeDimensionParameter("height", Text::tr("Height"), 1000));
    const auto dpi =
        type.add(Parameter::makeReal("dpi", Text::tr("DPI"),
                                     Text::tr("The print resolution, in dots per inch."), 300, 10, 4800, 10)
                     .hideOnNode());
    const auto columnCount =
        type.add(Parameter::makeOptionalInteger("columns", Text::tr("Columns"),
                                                Text::tr("The number of panels per row."), 1, 16)
                     .hideOnNode());
    const auto background = type.add(
        Parameter::makeChoice<FigureBackground>(
            "style", Text::tr("Background"),
            Text::tr("Dark as on screen, or white or transparent for print. A Layout is never dark."),
            {{FigureBackground::Dark, "dark", Text::tr("Dark")},
             {FigureBackground::White, "light", Text::tr("White")},
             {FigureBackground::Transparent, "transparent", Text::tr("Transparent")}})
            .hideOnNode());
    const auto embedsGraph =
        type.add(Parameter::makeBoolean(
                     "embed_graph", Text::tr("Embed the graph"),
                     Text::tr("Allows the figure to be regenerated. Disable it for blind review, to omit the "
                              "graph and the names and hashes of its inputs."),
                     true)
                     .hideOnNode());
    const SequenceParameters sequence(type);

    const auto makeView = [=](const NodeArguments& arguments, Progress& progress) {
        View view = combineViews(arguments.get(views), progress);
        view.columnCount = arguments.get(columnCount).value_or(view.columnCount);
        view.selection = arguments.get(selection);
        return view;
    };
    const auto makeFormat = [=](const NodeArguments& arguments) {
        return ImageFormat{{arguments.get(width), arguments.get(height)},
                           arguments.get(dpi),
                           makeFigureStyle(arguments.get(background))};
    };
    const auto prepare = [=](const NodeArguments& arguments, const EvaluatedNode& node, Progress& progress) {
        const auto makeFrameView = [=](const NodeInputs& inputs, Progress& frameProgress) {
            return makeView(NodeArguments(inputs), frameProgress);
        };
        return PreparedSequence{makeSequence(sequence.getSettings(arguments).value_or(SequenceSettings()),
                                             node, makeFrameView, progress),
                                makeFormat(arguments)};
    };
    type.write = [=](const WriteContext& context) {
        const bool isVideo = getVideoExtensions().contains(QFileInfo(context.target.path).suffix().toLower());
        ImageFormat format = makeFormat(context);
        if (context.get(embedsGraph) && isImagePath(context.target.path))
            format.graph = context.serializeProvenance();
        if (sequence.getSettings(context))
            context.summary =
                writeSequence({prepare(context, context.node, context.progress).sequence, format},
                              isVideo || sequence.isSingleFile(context), context);
        else if (isVideo)
            throw Error(
                Text::tr("%1 is an animation, so parameter \"sequence\" (--sequence) must not be \"off\".")
                    .arg(toText(context.target.path)));
        else
            exportView(makeView(context, context.progress), context.target, format, context.progress);
    };
    return {type, prepare};
}

} // namespace

NodeType declareExportFigureNode()
{
    return makeExportDeclaration().type;
}

PreparedSequence prepareSequence(EvaluatedNode exportNode, Progress& progress)
{
    const NodeInputs inputs = reevaluateNode(exportNode, {}, progress);
    return makeExportDeclaration().prepareSequence(NodeArguments(inputs), exportNode, progress);
}

} // namespace raygrove::inline nodes
