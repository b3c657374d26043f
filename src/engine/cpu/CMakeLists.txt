warlife_library(engine_cpu EXCLUDE generator_ LINKS warlife_engine PkgConfig::highway)

if(EMSCRIPTEN)
  target_sources(warlife_engine_cpu PRIVATE codegen/generator_wasm.cpp)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
  target_include_directories(warlife_engine_cpu SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
  target_sources(warlife_engine_cpu PRIVATE codegen/generator_x86.cpp)
else()
  target_sources(warlife_engine_cpu PRIVATE codegen/generator_none.cpp)
endif()

# Highway includes these once for each instruction set, except the last, which takes in the names of all registers.
set_source_files_properties(pixel_sums.cpp vector_ops.cpp chance/vector_rolls.cpp store/plane_view.cpp
                            codegen/generator_x86.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
