raygrove_layer(USES ui_controls PRECOMPILED widgets MOC)
target_link_libraries(ui_viewport PRIVATE Qt6::3DCore Qt6::3DRender)
# Qt3D's definitions would keep this layer from sharing the precompiled header.
set_target_properties(Qt6::3DCore Qt6::3DRender PROPERTIES INTERFACE_COMPILE_DEFINITIONS "")
