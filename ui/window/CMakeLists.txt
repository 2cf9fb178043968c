raygrove_layer(USES ui_export ui_node_editor ui_inspector ui_lessons ui_outliner ui_properties ui_spreadsheet ui_tables ui_viewport
               PRECOMPILED widgets)
set_source_files_properties(about.cpp PROPERTIES COMPILE_DEFINITIONS RAYGROVE_VERSION="${PROJECT_VERSION}"
                                                 SKIP_PRECOMPILE_HEADERS ON)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(ui_window resources BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${resources})

# The manual's images are a separate resource, so that editing a page does not compile them again.
set(docs ${PROJECT_SOURCE_DIR}/docs)
file(GLOB pages CONFIGURE_DEPENDS ${docs}/*.md ${docs}/examples/*.* ${docs}/figures/*.grove)
file(GLOB images CONFIGURE_DEPENDS ${docs}/images/*.png)
qt_add_resources(ui_window manual_pages BASE ${docs} PREFIX /docs FILES ${pages})
qt_add_resources(ui_window manual_images BASE ${docs} PREFIX /docs FILES ${images})

set(translation ${PROJECT_SOURCE_DIR}/translations/raygrove_zh_CN.ts)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/raygrove_zh_CN.qm)
add_custom_command(OUTPUT ${compiled} COMMAND Qt6::lrelease -silent ${translation} -qm ${compiled} DEPENDS ${translation})
qt_add_resources(ui_window translations BASE ${CMAKE_CURRENT_BINARY_DIR} PREFIX /translations FILES ${compiled})
