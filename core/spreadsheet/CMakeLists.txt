raygrove_layer(USES core_nodes PRECOMPILED gui)
