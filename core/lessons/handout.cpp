#include "core/lessons/handout.h"

#include "core/base/benchmark_lock.h"
#include "core/figure/offscreen.h"
#include "core/figure/selection.h"
#include "core/lessons/live_values.h"
#include "core/lessons/partial_evaluation.h"
#include "core/nodes/registry.h"
#include "core/nodes/sequences/stepper_range.h"
#include "core/nodes/write_node.h"
#include "core/qt_support/translation.h"

#include <QBuffer>
#include <QFileInfo>
#include <deque>

namespace raygrove::inline lessons {

namespace {

constexpr int maxDiagramFrameCount = 64, maxRenderedFrameCount = 8;
/// A view keeps its meshes and trees in memory.
constexpr size_t maxRecentRenderCount = 4;

bool hasScenePanel(const View& view)
{
    return std::ranges::any_of(view.panels,
                               [](const Panel& panel) { return std::holds_alternative<ScenePanel>(panel); });
}

/// Returns all values of `range` if they fit in `maxCount`, and otherwise evenly spaced ones.
std::set<double> sampleStepperRange(const StepperRange& range, int maxCount)
{
    std::set<double> values{double(range.current)};
    for (int index = 0; index < maxCount; ++index)
        values.insert(std::round(std::lerp<double>(range.first, range.last, index / (maxCount - 1.0))));
    return values;
}

/// Returns values around `current`, for a parameter whose range is too large to cover.
std::set<double> sampleNeighborhood(const Parameter& parameter, double current)
{
    std::set<double> values;
    for (int offset = -3; offset <= 3; ++offset) {
        const double value = current > 0 ? std::ldexp(current, offset) : current + offset * parameter.step;
        values.insert(std::clamp(parameter.kind == Parameter::Kind::Integer ? std::round(value) : value,
                                 parameter.minimum, parameter.maximum));
    }
    return values;
}

QString formatSliderLabel(const Parameter& parameter, const QJsonValue& value)
{
    Text valueLabel = toText(QString::number(value.toDouble()));
    if (value.isBool())
        valueLabel = value.toBool() ? Text::tr("On") : Text::tr("Off");
    if (const auto choice = std::ranges::find(parameter.choices, value.toString(), &Choice::key);
        choice != parameter.choices.end())
        valueLabel = choice->label;
    return localize(Text::tr("%1: %2").arg(parameter.label).arg(valueLabel));
}

/// Returns every text of `step` that may contain an expression.
QStringList listStepTexts(const LessonStep& step)
{
    return QStringList{step.text, step.task, step.hint, step.explanation, step.answer.toString()} +
           step.formulas + step.choices + step.choiceConditions;
}

class HandoutRenderer {
public:
    HandoutRenderer(const Graph& graph, const Lesson& lesson, const HandoutOptions& options)
        : m_graph(graph), m_lesson(lesson), m_options(options)
    {
    }

    Handout render(Progress& progress)
    {
        m_handout.title = m_lesson.title;
        for (size_t index = 0; index < m_lesson.steps.size(); ++index) {
            try {
                Progress stepProgress(progress, 1.0 / m_lesson.steps.size());
                m_handout.steps.push_back(renderStep(index, stepProgress));
                stepProgress.advance(1 - stepProgress.fraction());
            } catch (const Error& error) {
                progress.throwIfCancelled();
                throw Error(Text::tr("Step %1 of the lesson: %2").arg(index + 1).arg(error.message()));
            }
        }
        QStringList closingTexts{m_lesson.recap};
        for (const GlossaryEntry& entry : m_lesson.glossary)
            closingTexts += entry.definition;
        Graph finalGraph = m_graph;
        m_lesson.applyStep(finalGraph, m_lesson.steps.size() - 1, true);
        evaluateGraph(finalGraph, findMentionedNodes(closingTexts), progress, 0);
        m_handout.recap = resolveText(m_lesson.recap);
        // NOLINTNEXTLINE(modernize-loop-convert): resolveText() appends to `terms`
        for (size_t index = 0; index < m_handout.terms.size(); ++index) {
            RichText definition = resolveText(QString(m_handout.terms[index].entry.definition));
            m_handout.terms[index].definition = std::move(definition);
        }
        m_handout.inputFiles.removeDuplicates();
        return std::move(m_handout);
    }

private:
    /// The result includes every node that an expression in `texts` references.
    QStringList findMentionedNodes(const QStringList& texts) const
    {
        const QString text = texts.join('\n');
        QStringList ids;
        for (const Node& node : m_graph.nodes)
            if (text.contains(node.id + '.'))
                ids += node.id;
        return ids;
    }

    /// Returns the first node of `type`, or node `id` if that is not empty. Returns null if there is none.
    const Node* findNode(const QString& type, const QString& id = {}) const
    {
        const auto node = std::ranges::find_if(m_graph.nodes, [&](const Node& candidate) {
            return candidate.type == type && (id.isEmpty() || candidate.id == id);
        });
        return node == m_graph.nodes.end() ? nullptr : &*node;
    }

    /// Returns the nodes that the picture of `step` shows, and those that `texts` mention.
    QStringList findNeededNodes(const LessonStep& step, const QStringList& texts) const
    {
        QStringList ids = findMentionedNodes(texts);
        for (const Node* node : {findNode("viewer", step.viewer), findNode("selection")})
            if (node)
                ids += node->id;
        if (const std::optional<Socket> slider = findSlider(step))
            ids += slider->node;
        return ids;
    }

    /// The slider is the stepper, or else the first control.
    std::optional<Socket> findSlider(const LessonStep& step) const
    {
        // A control could change the key of a question.
        if (!m_options.includesSliders || (!step.stepper && (step.controls.empty() || step.isQuestion())))
            return std::nullopt;
        return step.stepper ? *step.stepper : step.controls.front();
    }

    /// Here and below, `weight` is the fraction of `progress` that the call accounts for.
    void evaluateGraph(const Graph& graph, const QStringList& ids, Progress& progress, double weight)
    {
        Progress evaluationProgress(progress, weight);
        m_states = evaluateNodes(m_evaluator, graph, ids, evaluationProgress);
        m_handout.inputFiles += listInputFiles(graph, m_states);
    }

    RichText resolveText(const QString& source)
    {
        const RichText text = TextResolver(m_states, m_lesson.glossary).resolveText(source);
        for (const TextSpan& span : text)
            if (const GlossaryEntry* entry = findGlossaryEntry(m_lesson.glossary, span.termKey);
                entry && std::ranges::none_of(m_handout.terms, [&](const Handout::Term& term) {
                    return term.entry.key == entry->key;
                }))
                m_handout.terms.push_back({*entry});
        return text;
    }

    /// Returns the first output of `node`, or null. Throws the error that prevented its evaluation.
    const Value* findOutput(const Node* node)
    {
        if (!node)
            return nullptr;
        if (!m_states[node->id].outputs.empty())
            return m_states[node->id].outputs.data();
        for (const QString& upstreamId : m_graph.findUpstreamNodes({node->id}))
            if (m_states[upstreamId].status == NodeState::Status::Failed)
                throw Error(m_states[upstreamId].error);
        return nullptr;
    }

    View getView(const LessonStep& step)
    {
        const Value* output = findOutput(findNode("viewer", step.viewer));
        View view = output ? *output->as<View>() : View();
        if (const Value* selection = findOutput(findNode("selection")))
            view.selection = selection->as<Selection>();
        return view;
    }

    QByteArray renderImage(const LessonStep& step, Progress& progress, double weight)
    {
        const View view = getView(step);
        if (view.panels.empty())
            return {};
        for (const auto& [renderedView, image] : m_recentRenders)
            if (renderedView == view)
                return image;
        const SharedCpuLock cpuLock(progress);
        Progress imageProgress(progress, weight);
        FigureStyle style = FigureStyle::makeLight();
        style.scale = m_options.imageSize.width() / 800.0;
        QBuffer buffer;
        const bool isLossy = hasScenePanel(view);
        const PaintCallback paint = renderFigure(m_figure, view, m_options.imageSize, style, imageProgress);
        if (!paintToImage(m_options.imageSize, style.background, paint)
                 .save(&buffer, isLossy ? "jpeg" : "png", isLossy ? 90 : 30))
            throw std::bad_alloc();
        if (isLossy)
            m_recentRenders.emplace_back(view, buffer.data());
        if (m_recentRenders.size() > maxRecentRenderCount)
            m_recentRenders.pop_front();
        return buffer.data();
    }

    HandoutFrame renderFrame(const LessonStep& step, Progress& progress, double weight)
    {
        HandoutFrame frame{.text = resolveText(step.text), .image = renderImage(step, progress, weight)};
        for (const QString& formula : step.formulas)
            frame.formulas.push_back(TextResolver(m_states, m_lesson.glossary).resolveMath(formula));
        return frame;
    }

    /// Returns the slider's values, and the one among them that the step starts with.
    std::pair<QJsonArray, QJsonValue> listSliderValues(const Graph& graph, const LessonStep& step,
                                                       const Socket& socket)
    {
        const Parameter& parameter = *findGraphParameter(graph, socket);
        QJsonValue current = graph.at(socket.node).parameters[socket.key];
        QJsonArray values;
        if (parameter.kind == Parameter::Kind::Boolean)
            values = {false, true};
        for (const Choice& choice : parameter.choices)
            values += choice.key;
        const std::optional<StepperRange> range = findStepperRange(graph, m_states, socket, step.viewer);
        if (!parameter.isNumber() || !range)
            return {values, current};
        const bool isSequence = parameter.kind == Parameter::Kind::Integer &&
                                (range->last < parameter.maximum || range->last - range->first < 16);
        if (isSequence || current.isNull())
            current = range->current;
        for (const double value :
             isSequence ? sampleStepperRange(*range, hasScenePanel(getView(step)) ? maxRenderedFrameCount
                                                                                  : maxDiagramFrameCount)
                        : sampleNeighborhood(parameter, current.toDouble()))
            values += value;
        return {values, current};
    }

    /// Adds frames around the only frame of `result`.
    void addSliderFrames(HandoutStep& result, Graph graph, const LessonStep& step, const Socket& socket,
                         Progress& progress)
    {
        const auto [values, initialValue] = listSliderValues(graph, step, socket);
        if (!values.contains(initialValue))
            return;
        const QStringList ids =
            findNeededNodes(step, step.isQuestion() ? QStringList() : QStringList(step.text) + step.formulas);
        const double weight = 1.0 / values.size();
        const HandoutFrame initialFrame = std::exchange(result.frames, {}).front();
        for (const QJsonValue value : values) {
            HandoutFrame frame = initialFrame;
            if (value == initialValue) {
                result.initialFrameIndex = result.frames.size();
            } else {
                graph.at(socket.node).parameters[socket.key] = value;
                evaluateGraph(graph, ids, progress, 0.25 * weight);
                if (const Node* viewer = findNode("viewer", step.viewer);
                    viewer && m_states.value(viewer->id).outputs.empty())
                    continue; // The graph rejects this value.
                if (step.isQuestion())
                    frame.image = renderImage(step, progress, 0.75 * weight);
                else
                    frame = renderFrame(step, progress, 0.75 * weight);
            }
            frame.sliderLabel = formatSliderLabel(*findGraphParameter(graph, socket), value);
            result.frames.push_back(std::move(frame));
        }
    }

    HandoutAnswer computeAnswer(const LessonStep& step)
    {
        const std::optional<ChoiceSet> key = computeCorrectChoices(step, m_states);
        if (!key)
            throw Error(Text::tr("The answer cannot be checked until the graph has been evaluated."));
        HandoutAnswer answer{.correctChoices = *key, .hint = resolveText(step.hint)};
        if (!step.choices.empty())
            return answer;
        const std::optional<double> value =
            FormulaEvaluator(m_states).evaluateFormula(step.answer.toString());
        if (!value)
            throw Error(explainInvalidExpression(m_states, step.answer.toString()));
        answer.value = *value;
        answer.number = resolveText('{' + step.answer.toString() + '}');
        return answer;
    }

    HandoutStep renderStep(size_t index, Progress& progress)
    {
        const LessonStep& step = m_lesson.steps[index];
        Graph graph = m_graph;
        m_lesson.applyStep(graph, index);
        const std::optional<Socket> slider = findSlider(step);
        const double firstFrameWeight = slider ? 0.3 : 0.9;
        const QStringList ids =
            findNeededNodes(step, listStepTexts(step) << (index == 0 ? m_lesson.objective : QString()));
        evaluateGraph(graph, ids, progress, 0.25 * firstFrameWeight);
        if (index == 0)
            m_handout.objective = resolveText(m_lesson.objective);
        HandoutStep result{.frames = {renderFrame(step, progress, 0.75 * firstFrameWeight)},
                           .codeLines = step.codeLines,
                           .tableRows = step.tableRows,
                           .task = resolveText(step.task),
                           .isQuestion = step.isQuestion(),
                           .hasMultipleAnswers = allowsMultipleChoices(step, m_states)};
        for (const QString& choice : step.choices)
            result.choices.push_back(resolveText(choice));
        if (step.isQuestion() && m_options.includesAnswers)
            result.answer = computeAnswer(step);
        if (result.answer) {
            Graph revealedGraph = graph;
            m_lesson.applyStep(revealedGraph, index, true);
            const NodeStates initialStates = m_states;
            evaluateGraph(revealedGraph, ids, progress, 0.025);
            result.answer->explanation = resolveText(step.explanation);
            if (!step.revealedSettings.empty())
                result.answer->image = renderImage(step, progress, 0.075);
            m_states = initialStates;
        }
        if (Progress sliderProgress(progress, 0.6); slider)
            addSliderFrames(result, graph, step, *slider, sliderProgress);
        return result;
    }

    const Graph& m_graph;
    const Lesson& m_lesson;
    HandoutOptions m_options;
    Evaluator m_evaluator{getRegistry()};
    NodeStates m_states;
    Figure m_figure; ///< Kept between pictures, so that a change of the overlay repeats no render.
    std::deque<std::pair<View, QByteArray>> m_recentRenders;
    Handout m_handout;
};

} // namespace

Handout renderHandout(const Graph& graph, const Lesson& lesson, const HandoutOptions& options,
                      Progress& progress)
{
    return HandoutRenderer(graph, lesson, options).render(progress);
}

Text formatStepTitle(const HandoutStep& step, size_t stepNumber)
{
    return (step.isQuestion ? Text::tr("Step %1: question") : Text::tr("Step %1", "of a lesson"))
        .arg(stepNumber);
}

QStringList getHandoutExtensions()
{
    return {"pdf", "html"};
}

void exportHandout(const Graph& graph, const Lesson& lesson, bool includesAnswers, OutputTarget target,
                   Progress& progress)
{
    const OutputFormat format{getHandoutExtensions()};
    OutputTransaction(target, format).checkPaths({target.path}); // Fail early, before a long render.
    const bool isHtml = QFileInfo(target.path).suffix().toLower() == "html";
    const Handout handout = renderHandout(
        graph, lesson, {.includesAnswers = includesAnswers, .includesSliders = isHtml}, progress);
    target.inputs += handout.inputFiles;
    writeOutput(target, format, isHtml ? serializeHandoutHtml(handout) : serializeHandoutPdf(handout));
}

} // namespace raygrove::inline lessons
