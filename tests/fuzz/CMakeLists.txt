# The fuzzer is always compiled, to catch build errors, but linked only in a Clang build with libFuzzer.
add_library(fuzzer_code OBJECT readers_fuzzer.cpp)
target_link_libraries(fuzzer_code PUBLIC core_lessons Qt6::Test)
raygrove_precompile(fuzzer_code test)

if(CMAKE_CXX_FLAGS_RELEASE MATCHES fuzzer)
  add_custom_target(fuzzers)
  foreach(reader obj tga off ply stl gltf 3mf fbx dae pbrt tri bin rays hits tree rgtree grove math)
    add_executable(fuzz-${reader})
    target_link_libraries(fuzz-${reader} PRIVATE fuzzer_code -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz-${reader})
  endforeach()
endif()
