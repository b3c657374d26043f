#include "lab/findings/report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "io/output_file.hpp"
#include "io/values.hpp"
#include "io/writers/tables.hpp"
#include "warlife/version.hpp"

namespace warlife {

std::span<const EmbeddedFile> page_files();

namespace lab {
namespace {

enum class Format { csv, json, html };

Format format_of(const std::filesystem::path& file) {
  return static_cast<Format>(in_context(file.string(), [&] {
    return parse_word(file.extension().string(), {".csv", ".json", ".html"}, "extension");
  }));
}

std::string text_of(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

RowSink csv_writer(OutputFile& output) {
  return [&output, has_header = false](const Json& row) mutable {
    std::string line;
    if (!std::exchange(has_header, true)) {
      for (const auto& item : row.items()) line += item.key() + ',';
      line.back() = '\n';
    }
    for (const Json& value : row) {
      if (value.is_string()) line += csv_text(value.get<std::string>());
      if (value.is_boolean()) line += value.dump();
      if (value.is_number()) line += value.is_number_float() ? fmt::to_string(value.get<double>()) : value.dump();
      line += ',';
    }
    line.back() = '\n';
    output.write(line);
  };
}

/// Writes one HTML file that holds the style, the data as JSON, and the scripts that draw it.
void save_page(Json data, const std::filesystem::path& file) {
  OutputFile output(file);
  const auto part = [](std::string_view name) {
    return std::ranges::find(page_files(), name, &EmbeddedFile::name)->text;
  };
  data["version"] = version;
  data["seed"] = data["seed"].dump();  // too long for a JavaScript number
  output.write(fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; "
      "script-src 'unsafe-inline'\">\n"
      "<title>warlife</title>\n<style>\n{}</style>\n<noscript>This report draws itself with JavaScript.</noscript>\n"
      "<main></main>\n<script type=\"application/json\" id=\"data\">",
      part("style")));
  // Every `<` is escaped, so that a name such as "</script>" cannot end the script element.
  const std::string text = text_of(data);
  for (std::size_t at = 0, next = 0; at < text.size(); at = next + 1) {
    next = std::min(text.find('<', at), text.size());
    output.write(std::string_view(text).substr(at, next - at));
    if (next < text.size()) output.write("\\u003c");
  }
  output.write(fmt::format("</script>\n<script>\n'use strict';\n{}{}{}{}</script>\n</html>\n", part("elements"),
                           part("charts"), part("grids"), part(data["kind"].get<std::string>())));
  output.commit();
}

}  // namespace

void check_findings_file(const std::filesystem::path& file) {
  format_of(file);
  OutputFile::check(file);
}

void save_findings(const Findings& findings, const std::filesystem::path& file) {
  switch (format_of(file)) {
    case Format::csv: return save_rows([&](const RowSink& sink) { findings.list_results(sink); }, file);
    case Format::json: return save_json(findings.json(), file);
    case Format::html: return save_page(findings.page_data(), file);
  }
}

void save_json(const Json& value, const std::filesystem::path& file) {
  OutputFile output(file);
  output.write(text_of(value) + '\n');
  output.commit();
}

void save_rows(const std::function<void(const RowSink&)>& list, const std::filesystem::path& file) {
  OutputFile output(file);
  list(csv_writer(output));
  output.commit();
}

}  // namespace lab
}  // namespace warlife
