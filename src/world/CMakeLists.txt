warlife_library(world LINKS ${engine_libraries} PkgConfig::xxhash)
set_source_files_properties(sparse_hash.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # it has all of xxHash inline
