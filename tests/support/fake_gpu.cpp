// Stands in for libEGL.so.1, and passes software GL off as a GPU, so that the program does all that it does on
// hardware. Its compiler reads the text FAKE_GPU_MISREADS in a shader as FAKE_GPU_AS, or else refuses it.

#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

namespace {

template <class Function>
Function* real(const char* name) {
  static void* const library = dlopen(WARLIFE_REAL_EGL, RTLD_NOW);
  static auto* const look_up = reinterpret_cast<void* (*)(const char*)>(dlsym(library, "eglGetProcAddress"));
  return reinterpret_cast<Function*>(look_up(name));
}

const char* device_string(void* /*device*/, int /*name*/) { return ""; }

const char* gl_string(unsigned name) {
  constexpr unsigned renderer = 0x1f01;
  return name == renderer ? "Fake GeForce" : real<decltype(gl_string)>("glGetString")(name);
}

unsigned create_program(unsigned kind, int /*count*/, const char* const* texts) {
  std::string text = texts[0];
  if (const char* right = std::getenv("FAKE_GPU_MISREADS"); right != nullptr && text.find(right) != std::string::npos) {
    const char* wrong = std::getenv("FAKE_GPU_AS");
    text.replace(text.find(right), std::strlen(right), wrong != nullptr ? wrong : "nonsense nonsense");
  }
  const char* changed = text.c_str();
  return real<decltype(create_program)>("glCreateShaderProgramv")(kind, 1, &changed);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void* eglGetProcAddress(const char* name) {  // NOLINT: EGL's name
  const std::string_view wanted = name;
  if (wanted == "eglQueryDeviceStringEXT") return reinterpret_cast<void*>(device_string);
  if (wanted == "glGetString") return reinterpret_cast<void*>(gl_string);
  if (wanted == "glCreateShaderProgramv") return reinterpret_cast<void*>(create_program);
  return real<void>(name);
}
