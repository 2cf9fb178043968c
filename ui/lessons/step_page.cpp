#include "ui/lessons/step_page.h"

#include "core/figure/diagram.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline ui {

namespace {

RichText prependLabel(const Text& label, RichText text)
{
    text.insert(text.begin(), {localize(label) + "  ", TextSpan::Kind::Strong});
    return text;
}

void addExpandedTerm(LessonPage& page, const Lesson& lesson, const QString& key, TextResolver& resolver)
{
    if (const GlossaryEntry* entry = findGlossaryEntry(lesson.glossary, key))
        addGlossaryEntry(page, *entry, resolver);
}

void addChoices(LessonPage& page, LessonSession& session, const NodeStates& states, TextResolver& resolver)
{
    const LessonStep& step = session.step();
    const QuestionState& question = session.question();
    const bool isMultiple = allowsMultipleChoices(step, states);
    const ChoiceSet key =
        question.correctChoices.value_or(computeCorrectChoices(step, states).value_or(ChoiceSet()));
    if (isMultiple)
        page.addCaption(Text::tr("Select every correct choice."), false);
    for (int index = 0; index < step.choices.size(); ++index) {
        const bool isSelected = question.selectedChoices.contains(index);
        const bool isShownCorrect = question.isAnswerShown && key.contains(index);
        const bool isShownWrong = isSelected && !isShownCorrect && (question.isAnswerShown || !isMultiple);
        RichText text = resolver.resolveText(step.choices[index]);
        if (isMultiple)
            text.insert(text.begin(), {isSelected ? "☑  " : "☐  "});
        if (isShownCorrect || isShownWrong)
            text.push_back({isShownCorrect ? "  ✓" : "  ✗"});
        const QColor neutralFill = isSelected ? makeCardFill(theme().accent) : theme().node;
        page.addCard(text,
                     isShownCorrect || isShownWrong
                         ? makeCardFill(isShownCorrect ? QColor(marks::children[1]) : theme().error)
                         : neutralFill,
                     [&session, index] { session.selectChoice(index); });
        if (question.isAnswerShown)
            page.cards.back().onClick = nullptr;
    }
    if (isMultiple && !question.isAnswerShown)
        page.addCard({{localize(Text::tr("Check the answer")), TextSpan::Kind::Strong}}, theme().field,
                     [&session] { session.submitChoices(); });
}

void addFeedback(LessonPage& page, const LessonSession& session, TextResolver& resolver)
{
    const LessonStep& step = session.step();
    const QuestionState& question = session.question();
    page.addSpace(8);
    if (question.isGraded)
        page.addParagraph({{localize(question.isCorrect ? Text::tr("Correct.") : Text::tr("Incorrect."))}},
                          makeFigureFont(14, true),
                          question.isCorrect ? QColor(marks::children[1]).darker(115)
                                             : theme().error.lighter(120));
    if (question.attemptCount > 0 && !question.isAnswerShown)
        page.addCard(prependLabel(Text::tr("Hint"), resolver.resolveText(step.hint)),
                     makeCardFill(theme().selected));
    if (question.isAnswerShown)
        page.addParagraph(resolver.resolveText(step.explanation.isEmpty() && step.answer.isString()
                                                   ? '{' + step.answer.toString() + '}'
                                                   : step.explanation),
                          makeFigureFont(14), theme().text);
}

void addControls(LessonPage& page, const LessonStep& step, const Graph& graph)
{
    std::vector<Socket> controls = step.controls;
    if (step.stepper && !std::ranges::contains(controls, *step.stepper))
        controls.push_back(*step.stepper);
    page.addSpace(4);
    for (const Socket& control : controls)
        if (const Parameter* parameter = findGraphParameter(graph, control))
            page.addField({.node = control.node, .parameter = parameter, .isLabeled = true});
    page.addSpace(6);
}

} // namespace

void addGlossaryEntry(LessonPage& page, const GlossaryEntry& entry, TextResolver& resolver)
{
    page.addCard(formatGlossaryEntry(entry, resolver.resolveText(entry.definition)), theme().node);
}

void addLessonStep(LessonPage& page, LessonSession& session, const Document& document,
                   const StepPageOptions& options)
{
    const Lesson& lesson = *session.lesson();
    const LessonStep& step = session.step();
    TextResolver resolver(document.states(), lesson.glossary);
    page.addHeading(lesson.title);
    if (session.stepIndex() == 0 && !lesson.objective.isEmpty()) {
        page.addCard(
            prependLabel(Text::tr("Objective", "of a lesson"), resolver.resolveText(lesson.objective)),
            theme().node);
        page.addSpace(5);
    }
    if (step.isQuestion())
        page.addCaption(Text::tr("Question"));
    page.addParagraph(resolver.resolveText(step.text), makeFigureFont(14), theme().text);
    addExpandedTerm(page, lesson, options.expandedTermKey, resolver);
    for (const QString& formula : step.formulas)
        page.addParagraph({resolver.resolveMath(formula)}, makeFigureFont(16), theme().text,
                          Qt::AlignHCenter);
    if (!step.codeLines.empty())
        page.addCode(step.codeLines);
    if (!step.tableRows.empty())
        page.addTable(step.tableRows);
    if (!step.task.isEmpty())
        page.addCard(prependLabel(Text::tr("Try it"), resolver.resolveText(step.task)),
                     makeCardFill(theme().accent));
    addControls(page, step, document.graph());
    if (!step.choices.empty()) {
        addChoices(page, session, document.states(), resolver);
    } else if (const std::optional<double> number = session.question().typedNumber;
               step.isQuestion() && (number || !session.question().isAnswerShown)) {
        page.addCard(
            {{number ? QString::number(*number) : localize(Text::tr("Click here and type a number"))}},
            theme().field);
        page.cards.back().onClick = std::bind_front(options.editAnswer, page.cards.back().rect);
    }
    if (step.isQuestion())
        addFeedback(page, session, resolver);

    // The assertions describe the step as it starts.
    const FormulaEvaluator evaluator(document.states());
    if ((step.revealedSettings.empty() || !session.question().isAnswerShown) &&
        std::ranges::any_of(step.assertions, [&](const QString& assertion) {
            return evaluator.evaluateAssertion(assertion) == false;
        }))
        page.addCaption(Text::tr("The values reflect your changes, so the surrounding text "
                                 "may no longer apply. R resets the step."),
                        false);
    if (!document.isBusy() && !resolver.errors.empty())
        page.addCaption(resolver.errors.front(), false);
}

void addLessonRecap(LessonPage& page, const LessonSession& session, const Document& document,
                    const QString& expandedTermKey)
{
    const Lesson& lesson = *session.lesson();
    TextResolver resolver(document.states(), lesson.glossary);
    page.addHeading(lesson.title);
    page.addCaption(Text::tr("Recap"));
    page.addParagraph(resolver.resolveText(lesson.recap), makeFigureFont(14), theme().text);
    addExpandedTerm(page, lesson, expandedTermKey, resolver);
}

} // namespace raygrove::inline ui
