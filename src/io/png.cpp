#include "io/png.hpp"

#include <png.h>

#include "warlife/error.hpp"

namespace warlife {

void write_png(const Picture& picture, OutputFile& output) {
  static_assert(sizeof(Colour) == 3);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.size.width;
  image.height = picture.size.height;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = static_cast<png_uint_32>(picture.palette.size());
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, 0);
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0, picture.palette.data()) ==
      0) {
    throw RunError(std::string("the PNG cannot be made: ") + image.message);
  }
  bytes.resize(size);
  output.write(bytes);
}

}  // namespace warlife
