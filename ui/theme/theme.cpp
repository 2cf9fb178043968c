#include "ui/theme/theme.h"

#include <QSvgRenderer>

#include <QApplication>
#include <QFile>
#include <QIODevice>
#include <QMap>
#include <QPainter>
#include <QPalette>
#include <QPixmap>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QSize>
#include <algorithm>

#include <QIconEngine>
#include <QPixmapCache>
#include <QTextDocument>
#include <cmath>

namespace raygrove::inline ui {
namespace {

Theme& currentTheme()
{
    static Theme current = themes().front();
    return current;
}

QByteArray readResource(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Substitutes the named colors in the style sheet template and scales its pixel lengths.
QString makeStyleSheet(const Theme& activeTheme)
{
    const auto blendTextOverPanel = [&](float opacity) {
        const QColor& text = activeTheme.text;
        const QColor& panel = activeTheme.panel;
        return QColor::fromRgbF(std::lerp(panel.redF(), text.redF(), opacity),
                                std::lerp(panel.greenF(), text.greenF(), opacity),
                                std::lerp(panel.blueF(), text.blueF(), opacity));
    };
    const QMap<QString, QColor> colors{{"window", activeTheme.window},
                                       {"header", activeTheme.header},
                                       {"panel", activeTheme.panel},
                                       {"field", activeTheme.field},
                                       {"menu", activeTheme.menu},
                                       {"outline", activeTheme.outline},
                                       {"text", activeTheme.text},
                                       {"faint", activeTheme.secondaryText},
                                       {"card", activeTheme.node},
                                       {"accent", activeTheme.accent},
                                       {"error", activeTheme.error},
                                       {"selected", activeTheme.selected},
                                       {"disabled", blendTextOverPanel(0.5f)},
                                       {"handle", blendTextOverPanel(0.25f)}};
    const QString styleTemplate = readResource(":/window.qss");
    QString result;
    qsizetype offset = 0;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(R"(@(\w+)|(\d+)px)").globalMatch(styleTemplate)) {
        result += styleTemplate.mid(offset, match.capturedStart() - offset);
        result += match.hasCaptured(1) ? colors[match.captured(1)].name()
                                       : QString("%1px").arg(activeTheme.px(match.captured(2).toInt()));
        offset = match.capturedEnd();
    }
    return result + styleTemplate.mid(offset);
}

/// Parses the icon file once for each `color`. The application owns the result.
QSvgRenderer& getIconRenderer(const QColor& color)
{
    auto* renderer = qApp->findChild<QSvgRenderer*>(color.name(), Qt::FindDirectChildrenOnly);
    if (!renderer) {
        renderer = new QSvgRenderer(
            readResource(":/icons.svg").replace("currentColor", color.name().toLatin1()), qApp);
        renderer->setObjectName(color.name());
    }
    return *renderer;
}

/// Renders an icon only in the sizes and states that are painted.
class SvgIconEngine : public QIconEngine {
public:
    explicit SvgIconEngine(QString name) : m_name(std::move(name)) {}

    QIconEngine* clone() const override { return new SvgIconEngine(m_name); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QSize actualSize(const QSize& size, QIcon::Mode, QIcon::State) override
    {
        return QSize(1, 1).scaled(size, Qt::KeepAspectRatio);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        const QColor color = state == QIcon::On || mode == QIcon::Selected ? QColor(Qt::white) : theme().text;
        const double opacity = mode == QIcon::Disabled ? 0.4 : 1;
        const int side = actualSize(size, mode, state).width();
        const QString key = QString("icon %1 %2 %3 %4").arg(m_name, color.name()).arg(side).arg(opacity);
        QPixmap result;
        if (side <= 0 || QPixmapCache::find(key, &result))
            return result;
        result = QPixmap(side, side);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        painter.setOpacity(opacity);
        // `render()` maps the element's bounds to the target rectangle, so pass those bounds as the target.
        painter.scale(side / 16.0, side / 16.0);
        QSvgRenderer& renderer = getIconRenderer(color);
        renderer.render(&painter, m_name, renderer.boundsOnElement(m_name));
        painter.end();
        QPixmapCache::insert(key, result);
        return result;
    }

private:
    QString m_name;
};

} // namespace

std::vector<Theme> themes()
{
    FigureStyle highContrastStyle = FigureStyle::makeLight();
    highContrastStyle.text = highContrastStyle.secondaryText = Qt::black;
    std::vector<Theme> result{{"dark", Text::tr("Dark"), 0x161616, 0x303030, 0x2b2b2b, 0x1d1d1d, 0x343434,
                               0x545454, 0x1f1f1f, 0x3f3f3f, 0xe6e6e6, 0xa0a0a0, FigureStyle::makeDark()},
                              {"light", Text::tr("Light"), 0xc0c0c0, 0xdcdcdc, 0xeaeaea, 0xcfd0d2, 0xf4f4f4,
                               0xd2d4d8, 0xfafafa, 0xa8a8a8, 0x181818, 0x484848, FigureStyle::makeLight()},
                              {"projector", Text::tr("Projector"), 0xc8c8c8, 0xf0f0f0, 0xffffff, 0xffffff,
                               0xeeeeee, 0xcfd4dc, 0xffffff, 0x505050, 0x050505, 0x202020, highContrastStyle,
                               1.25}};
    for (Theme& entry : result)
        entry.figure.isInteractive = true;
    return result;
}

const Theme& theme()
{
    return currentTheme();
}

void applyTheme(const QString& key, double scale)
{
    const std::vector<Theme> availableThemes = themes();
    const auto match = std::ranges::find(availableThemes, key, &Theme::key);
    Theme& activeTheme = currentTheme() = match == availableThemes.end() ? availableThemes.front() : *match;
    activeTheme.scale *= scale;

    QPalette palette(activeTheme.field, activeTheme.panel);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText})
        palette.setColor(role, activeTheme.text);
    palette.setColor(QPalette::Base, activeTheme.menu);
    palette.setColor(QPalette::AlternateBase, activeTheme.header);
    palette.setColor(QPalette::PlaceholderText, activeTheme.secondaryText);
    palette.setColor(QPalette::Highlight, activeTheme.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QApplication::setFont(makeFigureFont(activeTheme.px(12)));
    qApp->setStyleSheet(makeStyleSheet(activeTheme));
}

QIcon loadIcon(const QString& name)
{
    return QIcon(new SvgIconEngine(name));
}

QString makePlainToolTip(const QString& text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

} // namespace raygrove::inline ui
