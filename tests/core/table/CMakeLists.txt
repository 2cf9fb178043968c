raygrove_tests(core_table)
