#pragma once

#include <string>

namespace warlife {

/// Takes out what forums, mail, web pages and source code put around a pattern: tags, code fences, entities, escaped
/// line ends, the `>` of quoting, marks or numbers before each line of RLE, and spaces other than ASCII's. Lines keep
/// their numbers unless a tag divides one.
void remove_markup(std::string& text);

}  // namespace warlife
