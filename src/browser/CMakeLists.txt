# core.js and core.wasm, which web/build.mjs packs into the page's one script.
warlife_sources(sources *.cpp)
warlife_program(core ${sources})
target_link_libraries(core PRIVATE warlife_viewer_model warlife_options)

# Emscripten refuses an import that it has no JavaScript for, so it is given an unused stand-in for each of the worker's.
file(GLOB_RECURSE importers ${PROJECT_SOURCE_DIR}/src/*.cpp)
set(stand_ins "")
foreach(source IN LISTS importers)
  file(STRINGS ${source} imports REGEX "^WARLIFE_FROM_HOST")
  string(REGEX MATCHALL "HOST[(][a-z_]+" imports "${imports}")
  foreach(import IN LISTS imports)
    string(REPLACE "HOST(" "" name ${import})
    string(APPEND stand_ins "${name}: () => {}, ")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  endforeach()
endforeach()
file(CONFIGURE OUTPUT host.js CONTENT "addToLibrary({${stand_ins}});")

# At -O3 the linker would rename the imports, which the worker has to find.
target_link_options(
  core PRIVATE -O2 --no-entry -sMODULARIZE -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB
               -sALLOW_TABLE_GROWTH -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS -sEXPORTED_FUNCTIONS=_malloc,_free
               -sINCOMING_MODULE_JS_API=instantiateWasm --js-library ${CMAKE_CURRENT_BINARY_DIR}/host.js)

# Only the engines and the painting need speed more than the page needs to be small.
foreach(target core warlife_duel warlife_lab warlife_options warlife_viewer_model warlife_engine_webgpu warlife_world
               warlife_io warlife_circuit warlife_engine)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
