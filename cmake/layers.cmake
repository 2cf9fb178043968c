# Builds each source directory as a static library, and rejects includes of undeclared dependencies.

include_directories(${PROJECT_SOURCE_DIR})

# Unity build: one translation unit per directory, so each template is instantiated once per library.
set(CMAKE_UNITY_BUILD ${RAYGROVE_UNITY_BUILD})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # AUTOMOC does not wait for a target's dependencies to build.

# Precompiles HEADERS once, for reuse by every target that calls raygrove_precompile(TARGET NAME).
function(raygrove_precompiled_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled/${name}.cpp CONTENT "")
  add_library(precompiled_${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled/${name}.cpp)
  target_link_libraries(precompiled_${name} PUBLIC ${arg_LIBRARIES})
  target_precompile_headers(precompiled_${name} PRIVATE ${arg_HEADERS})
endfunction()

function(raygrove_precompile target name)
  target_link_libraries(${target} PRIVATE precompiled_${name})
  target_precompile_headers(${target} REUSE_FROM precompiled_${name})
endfunction()

set(RAYGROVE_COMMON_HEADERS <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional>
    <numeric> <ranges> <span> <string> <thread> <variant> <vector> <format> <glm/glm.hpp> <tbb/parallel_for.h>)
set(RAYGROVE_COMMON_LIBRARIES fmt::fmt glm::glm TBB::tbb)
# Highway's compile definitions must match in every target that reuses a precompiled header.
list(APPEND RAYGROVE_COMMON_LIBRARIES hwy::hwy)
raygrove_precompiled_headers(plain HEADERS ${RAYGROVE_COMMON_HEADERS} LIBRARIES ${RAYGROVE_COMMON_LIBRARIES})
raygrove_precompiled_headers(gui HEADERS ${RAYGROVE_COMMON_HEADERS} <QtGui>
                             LIBRARIES ${RAYGROVE_COMMON_LIBRARIES} Qt6::Gui)
raygrove_precompiled_headers(widgets HEADERS ${RAYGROVE_COMMON_HEADERS} <QtWidgets>
                             LIBRARIES ${RAYGROVE_COMMON_LIBRARIES} Qt6::Widgets)

# Qt's `emit` macro conflicts with a oneTBB function, so the code uses Q_EMIT, Q_SIGNALS and Q_SLOTS.
set_property(TARGET Qt6::Core APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_NO_KEYWORDS)

# Workaround: moc 6.4 fails to parse a source file whose first standard header is <concepts>.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

# raygrove_layer([USES layer...] [LIBRARIES library...] [PRECOMPILED plain|gui|widgets] [MOC]
#                [ALONE source...])
# The target is named after the directory: core/accel becomes core_accel. ALONE lists the sources excluded
# from the unity build, such as a Highway kernel, which re-includes itself once per SIMD target.
function(raygrove_layer)
  cmake_parse_arguments(PARSE_ARGV 0 arg "MOC" "PRECOMPILED" "USES;LIBRARIES;ALONE")
  file(RELATIVE_PATH directory ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" target ${directory})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)

  set(visible_layers ${target})
  foreach(layer ${arg_USES})
    if(NOT TARGET ${layer})
      message(FATAL_ERROR "${directory}: USES names ${layer}; expected a layer that is already defined")
    endif()
    get_target_property(inherited_layers ${layer} RAYGROVE_VISIBLE_LAYERS)
    list(APPEND visible_layers ${inherited_layers})
  endforeach()
  list(REMOVE_DUPLICATES visible_layers)

  add_custom_command(OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} "-DSOURCES=${sources}" "-DVISIBLE=${visible_layers}"
            -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${sources} DEPENDS_EXPLICIT_ONLY COMMENT "Checking the includes of ${directory}" VERBATIM)

  add_library(${target} STATIC ${sources} includes.checked)
  set_property(SOURCE ${arg_ALONE} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  set_target_properties(${target} PROPERTIES RAYGROVE_VISIBLE_LAYERS "${visible_layers}" AUTOMOC ${arg_MOC}
                                             LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LIBRARIES})
  if(arg_PRECOMPILED)
    raygrove_precompile(${target} ${arg_PRECOMPILED})
  endif()
endfunction()
