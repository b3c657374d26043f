if(NOT WARLIFE_GL)
  warlife_library(engine_gl SOURCES gl_none.cpp device/device_choice.cpp LINKS warlife_engine)
  return()
endif()

# The loader opens the driver at run time, so the program starts on a machine that has none.
find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
set(glad_apis gl:core=4.3)
set(glad_sources ${glad_folder}/src/gl.c)
set(glad_extensions GL_ARB_buffer_storage GL_ARB_robustness GL_NVX_gpu_memory_info)
if(NOT WIN32)
  string(APPEND glad_apis ,egl=1.5)
  list(APPEND glad_sources ${glad_folder}/src/egl.c)
  list(APPEND glad_extensions EGL_EXT_device_drm EGL_EXT_device_enumeration EGL_EXT_device_query EGL_EXT_platform_base
                              EGL_EXT_platform_device EGL_MESA_platform_surfaceless)
  set(glad_options --loader)
endif()
list(JOIN glad_extensions "," glad_extensions)
add_custom_command(
  OUTPUT ${glad_sources}
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api ${glad_apis} --extensions ${glad_extensions}
          --out-path ${glad_folder} c ${glad_options}
  COMMENT "Generating the GL loader"
  VERBATIM)
add_library(warlife_glad STATIC ${glad_sources})
target_include_directories(warlife_glad SYSTEM PUBLIC ${glad_folder}/include)
target_link_libraries(warlife_glad PUBLIC ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Windows>:opengl32>)

warlife_library(engine_gl EXCLUDE _none LINKS warlife_engine)
target_include_directories(warlife_engine_gl PUBLIC ${PROJECT_SOURCE_DIR})  # for shaders/settings.glsl
target_link_libraries(warlife_engine_gl PRIVATE warlife_glad)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
warlife_embed(warlife_engine_gl shader_files ${shaders})
