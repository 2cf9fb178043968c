raygrove_tests(core_nodes)

include(${PROJECT_SOURCE_DIR}/cmake/compile_doc_examples.cmake)
raygrove_compile_doc_examples(architecture_examples ${PROJECT_SOURCE_DIR}/docs/architecture.md)
target_link_libraries(architecture_examples PRIVATE core_nodes)
raygrove_precompile(architecture_examples gui)
