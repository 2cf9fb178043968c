raygrove_layer(LIBRARIES fmt::fmt TBB::tbb PRECOMPILED plain)
target_link_libraries(core_base PRIVATE  TBB::tbbmalloc)
