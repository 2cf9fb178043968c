cmake_minimum_required(VERSION 4.4)
project(Raygrove VERSION 0.1.0 LANGUAGES C CXX)

option(RAYGROVE_TESTS "Build the tests" OFF)
option(RAYGROVE_BENCHMARK "Build raygrove-bench" OFF)
option(RAYGROVE_UNITY_BUILD "Compile each directory as one translation unit" ON)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}, expected 16 or later")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(MSVC)
  add_compile_options(/W4 /fp:precise /utf-8)
else()
  # FMA contraction would break watertight intersection and make results CPU-dependent.
  add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off)
  # No code reads errno or the floating-point exception flags; preserving them blocks auto-vectorization.
  add_compile_options(-fno-math-errno -fno-trapping-math)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Svg Widgets 3DCore 3DRender LinguistTools)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)

# The SIMD kernels require at least four lanes on every target. Highway disables EMU128 because of a GCC bug
# in an integer operation that the kernels do not use. Targets that add no useful floating-point instructions
# are disabled.
set_property(TARGET hwy::hwy APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS HWY_BROKEN_EMU128=0
             "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

include(cmake/layers.cmake)

# Layers in dependency order: each may depend only on earlier ones.
foreach(layer base geometry scene accel trace gpu render editing analysis teaching
              qt_support table io graph figure nodes lessons spreadsheet)
  add_subdirectory(core/${layer})
endforeach()
add_subdirectory(ui)
add_subdirectory(app)

if(RAYGROVE_TESTS OR RAYGROVE_BENCHMARK)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/install.cmake)
