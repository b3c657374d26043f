if(EMSCRIPTEN)
  set(only SOURCES arguments.cpp world_options.cpp)
endif()
warlife_library(options ${only} LINKS warlife_lab)
