raygrove_tests(core_base)

add_executable(embree_dump ${PROJECT_SOURCE_DIR}/docs/examples/embree_dump.cpp)
target_link_libraries(embree_dump PRIVATE embree_scene)
add_executable(assignment_starter ${PROJECT_SOURCE_DIR}/docs/assignment/starter.cpp)
add_dependencies(test_app raygrove embree_dump assignment_starter)
set_tests_properties(app/examples_test app/released_test app/teaching_test
                     PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
