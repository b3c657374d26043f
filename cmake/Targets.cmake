# Bugs assert in optimised builds too; no assertion is inside a kernel.
string(REPLACE "-DNDEBUG" "" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Most of the time of a build, and of clang-tidy, goes to reading headers, so each target is compiled as one file.
option(CMAKE_UNITY_BUILD "Compile each target as one file: quicker from scratch, slower after an edit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# A source whose name ends in _windows, _posix, _linux or _unix is for those systems only. `unix` is any POSIX system
# but Linux; Linux can build it too, which is how it is tested. The browser is such a system too, and there X_browser.cpp
# takes the place of X.cpp and X_posix.cpp.
if(EMSCRIPTEN)
  set(own_system browser)
elseif(WIN32)
  set(own_system windows)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(own_system linux)
else()
  set(own_system unix)
endif()
set(WARLIFE_SYSTEM ${own_system} CACHE STRING "Whose system files to build: linux, unix or windows")
set(other_systems windows posix linux unix browser)
list(REMOVE_ITEM other_systems ${WARLIFE_SYSTEM})
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
else()
  list(REMOVE_ITEM other_systems posix)
endif()
list(JOIN other_systems | other_systems)

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/src/core/os/utf8_paths_windows.hpp>)
endif()

# A fused multiply-add rounds differently, and results must be the same on every processor.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)

# The layers go into a shared library too, which must not cost the program its inlining.
add_compile_options($<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)

if(WARLIFE_SANITIZE)
  add_compile_options(-fsanitize=${WARLIFE_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${WARLIFE_SANITIZE})
endif()

if(WARLIFE_FUZZ)
  add_compile_options(-O1 -fsanitize=fuzzer-no-link -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

function(warlife_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                           $<$<BOOL:${WARLIFE_WERROR}>:-Werror>)
  # A browser's size_t has 32 bits. Counts of cells have 64, and are checked against the memory before they are sizes.
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Emscripten>:-Wno-shorten-64-to-32>)
  # GCC 12 reports overlaps inside std::string, and overflows inside fmt 9, that cannot happen.
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-stringop-overflow>")
endfunction()

# warlife_sources(VARIABLE GLOB) lists this system's sources in and below this folder.
function(warlife_sources variable glob)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${glob})
  list(FILTER sources EXCLUDE REGEX "_(${other_systems})(_test)?[.]cpp$")
  foreach(source ${sources})
    if(source MATCHES "(.+)_browser[.]cpp$")
      list(REMOVE_ITEM sources ${CMAKE_MATCH_1}.cpp ${CMAKE_MATCH_1}_posix.cpp)
    endif()
  endforeach()
  set(${variable} ${sources} PARENT_SCOPE)
  list(FILTER sources INCLUDE REGEX "_windows(_test)?[.]cpp$")  # windows.h has macros such as `near` and `far`
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# warlife_program(NAME SOURCES...) makes a program that takes its arguments and file names as UTF-8 on every system.
function(warlife_program name)
  add_executable(${name} ${ARGN})
  warlife_warnings(${name})
  if(WIN32)
    target_link_libraries(${name} PRIVATE warlife_resources)
    target_link_options(${name} PRIVATE LINKER:--stack,0x800000)  # as much as Linux gives
  endif()
endfunction()

# warlife_library(NAME [EXCLUDE REGEX | SOURCES ...] LINKS ...) makes the layer warlife_NAME. Unless they are named, its
# sources are all those in and below this folder, but for other systems' and those whose path matches EXCLUDE.
function(warlife_library name)
  cmake_parse_arguments(ARG "" "EXCLUDE" "SOURCES;LINKS" ${ARGN})
  if(NOT ARG_SOURCES)
    warlife_sources(ARG_SOURCES *.cpp)
  endif()
  if(ARG_EXCLUDE)
    list(FILTER ARG_SOURCES EXCLUDE REGEX "${ARG_EXCLUDE}")
  endif()
  add_library(warlife_${name} STATIC ${ARG_SOURCES})
  target_include_directories(warlife_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(warlife_${name} PUBLIC ${ARG_LINKS})
  warlife_warnings(warlife_${name})
endfunction()

# warlife_embed(TARGET FUNCTION FILES...) gives the target `std::span<const EmbeddedFile> warlife::FUNCTION()`.
function(warlife_embed target function)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${source} "-DFILES=${ARGN}" -P
            ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()
