warlife_library(world
  SOURCES digest.cpp engines.cpp verification.cpp world.cpp
  LINKS warlife_engine_gl PkgConfig::xxhash)
