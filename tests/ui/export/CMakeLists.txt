raygrove_tests(ui_export)
