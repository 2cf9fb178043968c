raygrove_layer(USES core_trace PRECOMPILED plain)

find_package(OpenGL COMPONENTS OpenGL EGL)
if(NOT OpenGL_EGL_FOUND)
  set_source_files_properties(build.cpp context.cpp devices.cpp resident_tree.cpp trace.cpp
                              PROPERTIES HEADER_FILE_ONLY ON)
  target_compile_definitions(core_gpu PRIVATE RAYGROVE_WITHOUT_EGL)
  return()
endif()
target_link_libraries(core_gpu PRIVATE OpenGL::OpenGL OpenGL::EGL)

# Embeds each shader in generated/shaders.h as a string constant named after its file stem.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.comp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(strings)
foreach(shader ${shaders})
  cmake_path(GET shader STEM name)
  file(READ ${shader} source)
  string(APPEND strings "inline constexpr const char* ${name} = R\"glsl(${source})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/shaders.h CONTENT "#pragma once\nnamespace raygrove::shaders {\n@strings@}\n" @ONLY)
target_include_directories(core_gpu SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
