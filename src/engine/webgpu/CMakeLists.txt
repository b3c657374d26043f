warlife_library(engine_webgpu LINKS warlife_engine)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.wgsl)
warlife_embed(warlife_engine_webgpu wgsl_files ${shaders})
