#include "ui/window/prompts.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"

#include <QPushButton>

namespace raygrove::inline ui {

QMessageBox::StandardButton
askQuestion(QWidget& parent, const Text& question,
            const std::vector<std::pair<QMessageBox::StandardButton, Text>>& buttons)
{
    QMessageBox messageBox(QMessageBox::NoIcon, "Raygrove", localize(question), QMessageBox::NoButton,
                           &parent);
    messageBox.setTextFormat(Qt::PlainText);
    for (const auto& [button, label] : buttons) {
        QPushButton* pushButton = messageBox.addButton(button);
        pushButton->setText(localize(label));
        pushButton->setIcon({});
    }
    messageBox.setDefaultButton(buttons.front().first);
    messageBox.setEscapeButton(messageBox.button(QMessageBox::Cancel) ? QMessageBox::Cancel
                                                                      : buttons.back().first);
    return static_cast<QMessageBox::StandardButton>(messageBox.exec());
}

void showError(QWidget& parent, const Text& message)
{
    askQuestion(parent, message, {{QMessageBox::Ok, Text::tr("OK")}});
}

bool runOrShowError(QWidget& parent, const std::function<void()>& operation)
try {
    operation();
    return true;
} catch (const Error& error) {
    showError(parent, error.message());
    return false;
}

} // namespace raygrove::inline ui
