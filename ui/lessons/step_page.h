// Fills a LessonPage with the current step of a lesson, its recap, or glossary entries.
#pragma once

#include "ui/lessons/lesson_page.h"
#include "ui/lessons/lesson_session.h"

namespace raygrove::inline ui {

struct StepPageOptions {
    QString expandedTermKey; ///< The glossary term whose definition follows the text, or empty.
    /// Opens the input for a numeric answer over `rect`, which is in page coordinates.
    std::function<void(const QRectF& rect)> editAnswer;
};

/// These two require `session.lesson()`.
void addLessonStep(LessonPage& page, LessonSession& session, const Document& document,
                   const StepPageOptions& options);
void addLessonRecap(LessonPage& page, const LessonSession& session, const Document& document,
                    const QString& expandedTermKey);

void addGlossaryEntry(LessonPage& page, const GlossaryEntry& entry, TextResolver& resolver);

} // namespace raygrove::inline ui
