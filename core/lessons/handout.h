// A whole lesson with its values and pictures computed, for readers without Raygrove.
#pragma once

#include "core/lessons/question.h"
#include "core/lessons/rich_text.h"
#include "core/qt_support/output_file.h"

#include <QSize>

namespace raygrove::inline lessons {

/// A step at one position of its slider.
struct HandoutFrame {
    QString sliderLabel;
    RichText text;
    RichText formulas; ///< One span each.
    QByteArray image;  ///< PNG or JPEG; empty if the lesson has no Viewer.
};

struct HandoutAnswer {
    ChoiceSet correctChoices;
    RichText number;  ///< Empty for a question with choices.
    double value = 0; ///< The unrounded `number`.
    RichText hint, explanation;
    QByteArray image; ///< Empty unless showing the answer changes the picture.
};

struct HandoutStep {
    std::vector<HandoutFrame> frames;
    size_t initialFrameIndex = 0;
    QStringList codeLines;
    QList<QStringList> tableRows;
    RichText task;
    bool isQuestion = false, hasMultipleAnswers = false;
    std::vector<RichText> choices;
    std::optional<HandoutAnswer> answer; ///< Unset in a handout without answers.
};

struct Handout {
    struct Term {
        GlossaryEntry entry;
        RichText definition;
    };

    QString title;
    RichText objective, recap;
    std::vector<HandoutStep> steps;
    std::vector<Term> terms; ///< Those that the text links to, directly or through a definition.
    QStringList inputFiles;
};

struct HandoutOptions {
    bool includesAnswers = false;
    bool includesSliders = false;
    QSize imageSize{1200, 750};
};

/// Evaluates only the nodes that each step shows or quotes. Throws Error.
Handout renderHandout(const Graph& graph, const Lesson& lesson, const HandoutOptions& options,
                      Progress& progress);

Text formatStepTitle(const HandoutStep& step, size_t stepNumber);
QByteArray serializeHandoutHtml(const Handout& handout);
QByteArray serializeHandoutPdf(const Handout& handout);

QStringList getHandoutExtensions();
/// Renders the handout in the format of the extension of `target.path`. See renderHandout().
void exportHandout(const Graph& graph, const Lesson& lesson, bool includesAnswers, OutputTarget target,
                   Progress& progress);

} // namespace raygrove::inline lessons
