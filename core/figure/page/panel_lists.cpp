#include "core/figure/page/panel_lists.h"

namespace raygrove::inline figure {
namespace {

Panel& appendPanel(View& view, const View& source, size_t sourceIndex)
{
    for (const Annotation& annotation : source.annotations)
        if (annotation.panelIndex == sourceIndex)
            view.annotations.emplace_back(annotation).panelIndex = view.panels.size();
    return view.panels.emplace_back(source.panels[sourceIndex]);
}

} // namespace

void appendPanels(View& view, const View& source)
{
    for (size_t index = 0; index < source.panels.size(); ++index)
        appendPanel(view, source, index);
}

View makeContactSheet(const View& view, int lastLevel)
{
    View contactSheet;
    for (size_t index = 0; index < view.panels.size(); ++index) {
        for (int level = 0; level <= lastLevel && std::holds_alternative<ScenePanel>(view.panels[index]);
             ++level) {
            auto& scene = std::get<ScenePanel>(appendPanel(contactSheet, view, index));
            showOnlyLevel(scene, level);
            scene.setShowsTopLevels(true);
        }
    }
    return contactSheet;
}

void showOnlyLevel(ScenePanel& scene, int level)
{
    BoxSettings boxes = scene.boxes.value_or(BoxSettings());
    boxes.firstLevel = boxes.lastLevel = level;
    scene.boxes = boxes;
}

} // namespace raygrove::inline figure
