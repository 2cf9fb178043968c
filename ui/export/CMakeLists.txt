raygrove_layer(USES ui_controls PRECOMPILED widgets)
