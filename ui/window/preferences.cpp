#include "ui/window/preferences.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QSettings>
#include <QTranslator>
#include <QVariant>
#include <QVariantMap>
#include <algorithm>
#include <format>

namespace raygrove::inline ui {
void applyLanguage(const QString& language)
{
    qDeleteAll(qApp->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly));
    const QLocale locale = language == "system" ? QLocale::system() : QLocale(language);
    if (QLocale(locale.uiLanguages().value(0)).language() != QLocale::Chinese)
        return;
    for (const QString& file : {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN",
                                QString(":/translations/raygrove_zh_CN")})
        if (auto* translator = new QTranslator(qApp); translator->load(file))
            QCoreApplication::installTranslator(translator);
}

namespace {

QVariant getPreference(const QString& key)
{
    return QSettings().value(key,
                             QVariantMap{{"theme", "dark"}, {"scale", 100}, {"language", "system"}}[key]);
}

} // namespace

void applyPreferences()
{
    applyLanguage(getPreference("language").toString());
    applyTheme(getPreference("theme").toString(),
               std::clamp(getPreference("scale").toInt(), 50, 300) / 100.0);
}

Commands makePreferenceCommands(const std::function<void()>& onChanged)
{
    Commands commands;
    const auto addCommand = [&](const Text& menu, const Text& label, const QString& key,
                                const QVariant& value) {
        const auto applyChoice = [=] {
            QSettings().setValue(key, value);
            applyPreferences();
            onChanged();
        };
        commands.push_back(Command{{Text::tr("View"), menu}, label, {}, applyChoice}.withChecked(
            getPreference(key).toString() == value.toString()));
    };
    for (const Theme& themeOption : themes())
        addCommand(Text::tr("Theme"), themeOption.label, "theme", themeOption.key);
    for (const int percent : {80, 90, 100, 110, 125, 150, 200})
        addCommand(Text::tr("Interface Scale"), Text::fromLiteral(std::format("{}%", percent)), "scale",
                   percent);
    addCommand(Text::tr("Language"), Text::tr("System Default"), "language", "system");
    addCommand(Text::tr("Language"), Text::fromLiteral("English"), "language", "en");
    addCommand(Text::tr("Language"), Text::fromLiteral("简体中文"), "language", "zh_CN");
    return commands;
}

} // namespace raygrove::inline ui
