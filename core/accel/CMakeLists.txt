raygrove_layer(USES core_scene LIBRARIES hwy::hwy PRECOMPILED plain
               ALONE bvh/binning.cpp bvh/nearest_neighbors.cpp bvh/spatial_binning.cpp
                     kdtree/binned.cpp kdtree/cell.cpp kdtree/sah.cpp)
