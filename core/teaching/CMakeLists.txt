raygrove_layer(USES core_gpu PRECOMPILED plain ALONE faulty_traversal.cpp)
