warlife_library(world
  SOURCES digest.cpp engines.cpp measure.cpp verification.cpp watcher.cpp world.cpp
  LINKS warlife_engine_gl warlife_engine_cpu PkgConfig::xxhash)
