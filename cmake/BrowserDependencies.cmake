# The libraries of the browser's build, under the names that Dependencies.cmake gives them. WARLIFE_LIBRARIES is the
# folder that packaging/browser/dependencies has filled.
add_compile_options(-msimd128 -fwasm-exceptions)
add_link_options(-msimd128 -fwasm-exceptions)

set(headers ${WARLIFE_LIBRARIES}/usr/include)
set(UTF8_INCLUDE_DIR ${headers}/utf8cpp)
set(RANDOM123_INCLUDE_DIR ${headers})

# header_library(NAME DEFINITION...)
function(header_library name)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${headers})
  target_compile_definitions(${name} INTERFACE ${ARGN})
endfunction()

header_library(Threads::Threads)
header_library(PkgConfig::fonts)
header_library(PkgConfig::xxhash XXH_INLINE_ALL)
header_library(nlohmann_json::nlohmann_json)
header_library(tomlplusplus::tomlplusplus)
header_library(fmt::fmt FMT_HEADER_ONLY)

# source_library(NAME FOLDER GLOB...)
function(source_library name folder)
  string(MAKE_C_IDENTIFIER ${name} target)
  list(TRANSFORM ARGN PREPEND ${WARLIFE_LIBRARIES}/${folder}/ OUTPUT_VARIABLE globs)
  file(GLOB sources ${globs})
  add_library(${target} STATIC ${sources})
  add_library(${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${target} SYSTEM PUBLIC ${WARLIFE_LIBRARIES}/${folder})
  target_compile_options(${target} PRIVATE -Os -w)
endfunction()

source_library(ZLIB::ZLIB zlib *.c)
target_compile_definitions(ZLIB__ZLIB PUBLIC HAVE_UNISTD_H)

source_library(PkgConfig::zstd libzstd/lib common/*.c compress/*.c decompress/*.c)
target_compile_definitions(
  PkgConfig__zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS HUF_FORCE_DECOMPRESS_X1
                          ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
foreach(unused GREEDY LAZY LAZY2 BTLAZY2 BTOPT BTULTRA)
  target_compile_definitions(PkgConfig__zstd PRIVATE ZSTD_EXCLUDE_${unused}_BLOCK_COMPRESSOR)
endforeach()

source_library(PNG::PNG libpng1.6 png.c png[egmprsw]*.c pngtrans.c)
configure_file(${WARLIFE_LIBRARIES}/libpng1.6/scripts/pnglibconf.h.prebuilt libpng/pnglibconf.h COPYONLY)
target_include_directories(PNG__PNG SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/libpng)
target_link_libraries(PNG__PNG PUBLIC ZLIB::ZLIB)

source_library(PkgConfig::highway highway hwy/aligned_allocator.cc hwy/abort.cc)

source_library(GIF::GIF giflib egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
