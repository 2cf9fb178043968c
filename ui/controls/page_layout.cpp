#include "ui/controls/page_layout.h"

#include "ui/controls/editor.h"

#include <QVBoxLayout>

namespace raygrove::inline ui {

void layOutPage(QWidget& page, QTabBar* tabs, QWidget& body, QLabel& notes)
{
    page.setProperty("page", true);
    page.setAttribute(Qt::WA_StyledBackground);
    auto* layout = new QVBoxLayout(&page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    if (tabs)
        layout->addWidget(tabs);
    layout->addWidget(&body, 1);
    layout->addWidget(&notes);
    configureNotes(notes);
}

} // namespace raygrove::inline ui
