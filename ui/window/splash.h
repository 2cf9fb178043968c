// The splash screen, which offers the first steps, the templates and the recent files.
#pragma once

#include "ui/controls/commands.h"

#include <QDialog>

namespace raygrove::inline ui {

struct SplashCommands {
    Commands firstSteps; ///< Each is shown with its help.
    Commands templates, recentFiles, links;
    Commands shortcuts; ///< The window's commands, whose shortcuts also work over the splash screen.
};

/// A child widget centered in `window`, since Wayland cannot position a top-level one. Any choice, Esc, or a
/// click or a drop elsewhere in `window` closes it.
class Splash : public QDialog {
public:
    Splash(QWidget& window, SplashCommands commands);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeButton(const Command& command, const QString& name);
    QLayout* makeColumn(const Text& title, const Commands& commands, const Text& placeholder);
    void centerOnWindow();
    void handleKeyPress(const QKeyEvent& event);
    void closeAndRun(const Command& command);

    Commands m_shortcutCommands;
    QWidget* m_banner;
};

bool isSplashEnabled();

} // namespace raygrove::inline ui
