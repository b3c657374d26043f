#include "viewer/graphics.hpp"

#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <bit>

namespace warlife::viewer {
namespace {

template <class Function>
Function entry(const char* name) {
  return reinterpret_cast<Function>(glfwGetProcAddress(name));
}

struct Entries {
  PFNGLGETSTRINGPROC get_string = entry<PFNGLGETSTRINGPROC>("glGetString");
  PFNGLVIEWPORTPROC viewport = entry<PFNGLVIEWPORTPROC>("glViewport");
  PFNGLCLEARCOLORPROC clear_colour = entry<PFNGLCLEARCOLORPROC>("glClearColor");
  PFNGLCLEARPROC clear = entry<PFNGLCLEARPROC>("glClear");
  PFNGLENABLEPROC enable = entry<PFNGLENABLEPROC>("glEnable");
  PFNGLDISABLEPROC disable = entry<PFNGLDISABLEPROC>("glDisable");
  PFNGLGENTEXTURESPROC make_textures = entry<PFNGLGENTEXTURESPROC>("glGenTextures");
  PFNGLDELETETEXTURESPROC delete_textures = entry<PFNGLDELETETEXTURESPROC>("glDeleteTextures");
  PFNGLBINDTEXTUREPROC bind = entry<PFNGLBINDTEXTUREPROC>("glBindTexture");
  PFNGLTEXPARAMETERIPROC set = entry<PFNGLTEXPARAMETERIPROC>("glTexParameteri");
  PFNGLTEXIMAGE2DPROC image = entry<PFNGLTEXIMAGE2DPROC>("glTexImage2D");
  PFNGLTEXSUBIMAGE2DPROC sub_image = entry<PFNGLTEXSUBIMAGE2DPROC>("glTexSubImage2D");
};

const Entries& gl() {
  static const Entries entries;
  return entries;
}

}  // namespace

std::string start_graphics() { return reinterpret_cast<const char*>(gl().get_string(GL_RENDERER)); }

void clear_window(Size pixels, ImU32 colour) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
  gl().viewport(0, 0, pixels.width, pixels.height);
  gl().clear_colour(parts.x, parts.y, parts.z, 1);
  gl().clear(GL_COLOR_BUFFER_BIT);
}

void begin_opaque(ImDrawList& list) {
  list.AddCallback([](const ImDrawList*, const ImDrawCmd*) { gl().disable(GL_BLEND); }, nullptr);
}

void end_opaque(ImDrawList& list) {
  list.AddCallback([](const ImDrawList*, const ImDrawCmd*) { gl().enable(GL_BLEND); }, nullptr);
}

Texture::Texture() {
  gl().make_textures(1, &name_);
  gl().bind(GL_TEXTURE_2D, name_);
  gl().set(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl().set(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  set_smooth(false);
}

Texture::~Texture() { gl().delete_textures(1, &name_); }

void Texture::load(Size size, const std::uint32_t* texels) {
  gl().bind(GL_TEXTURE_2D, name_);
  if (size != size_)
    gl().image(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  size_ = size;
  gl().sub_image(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

void Texture::set_smooth(bool smooth) {
  gl().bind(GL_TEXTURE_2D, name_);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl().set(GL_TEXTURE_2D, filter, smooth ? GL_LINEAR : GL_NEAREST);
}

ImTextureID Texture::id() const { return std::bit_cast<ImTextureID>(std::uintptr_t{name_}); }

}  // namespace warlife::viewer
