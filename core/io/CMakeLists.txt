raygrove_layer(USES core_trace core_qt_support LIBRARIES Qt6::Gui PRECOMPILED gui)

foreach(library draco meshoptimizer simdjson z zip)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  target_link_libraries(core_io PUBLIC ${${library}_LIBRARY})
endforeach()
