// warlife._native. It takes plain values; the Python beside it gives the keywords, the docstrings and the types.

#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "duel/record.hpp"
#include "io/output_file.hpp"
#include "native/calls.hpp"
#include "warlife/files.hpp"
#include "warlife/version.hpp"

namespace warlife::python {
namespace {

py::dict judge_duel(const std::function<duel::Record()>& read, const std::string& name) {
  using namespace py::literals;
  const duel::Outcome outcome = without_gil([&] { return duel::judge(read(), name); });
  return py::dict("end"_a = to_string(outcome.end), "generation"_a = outcome.generation,
                  "white_cells"_a = outcome.cells[duel::white], "black_cells"_a = outcome.cells[duel::black],
                  "white_points"_a = outcome.points[duel::white], "black_points"_a = outcome.points[duel::black],
                  "explanation"_a = outcome.sentence());
}

void write_file(const std::filesystem::path& file, const std::string& bytes) {
  OutputFile output(file);
  output.write(bytes);
  output.commit();
}

}  // namespace
}  // namespace warlife::python

PYBIND11_MODULE(_native, module) {
  using namespace warlife;
  module.attr("version") = version;
  python::bind_calls(module);
  python::bind_world(module);
  python::bind_batch(module);
  python::bind_studies(module);
  module.def("scenarios", builtin_scenarios);
  module.def("write_file", python::write_file, pybind11::call_guard<python::WithoutGil>());
  module.def("judge_file", [](const std::filesystem::path& file) {
    return python::judge_duel([&] { return duel::load_record(file); }, file.string());
  });
  module.def("judge_text", [](const std::string& text) {
    return python::judge_duel([&] { return duel::parse_record(text, "the record"); }, "the record");
  });
}
