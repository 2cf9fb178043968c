// The kinds of editor that an area can show.
#pragma once

#include "ui/controls/editor.h"

namespace raygrove::inline ui {

struct EditorKind {
    QString key; ///< Also the icon name.
    Text label;
    const char* shortcut;
    Editor* (*createEditor)(Document&, RenderScheduler&);
    /// Null unless the kind has a sidebar. The result is owned by the caller, and must not outlive the
    /// editor.
    Editor* (*createSidebar)(Editor&) = nullptr;
};

std::vector<EditorKind> getEditorKinds();

} // namespace raygrove::inline ui
