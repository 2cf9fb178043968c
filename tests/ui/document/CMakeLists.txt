raygrove_tests(ui_document)
