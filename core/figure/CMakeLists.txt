find_package(GIF 5 REQUIRED)
raygrove_layer(USES core_analysis core_teaching core_table LIBRARIES Qt6::Gui Qt6::Svg GIF::GIF PRECOMPILED gui MOC)
