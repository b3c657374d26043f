# Each folder here with a CMakeLists.txt of its own is an engine, and makes the library warlife_engine_FOLDER.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE /CMakeLists.txt "")
list(JOIN folders | engines)
warlife_library(engine EXCLUDE "^(${engines})/" LINKS warlife_circuit PkgConfig::xxhash)

foreach(folder ${folders})
  add_subdirectory(${folder})
endforeach()
list(TRANSFORM folders PREPEND warlife_engine_ OUTPUT_VARIABLE libraries)
set(engine_libraries ${libraries} PARENT_SCOPE)
