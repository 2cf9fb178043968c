raygrove_layer(USES ui_controls core_lessons PRECOMPILED widgets MOC)
