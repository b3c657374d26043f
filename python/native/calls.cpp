#include "native/calls.hpp"

#include <cstdlib>
#include <thread>

#include "engine/tiered_kernel.hpp"
#include "world/engine_choice.hpp"

namespace warlife::python {
namespace {

/// The GIL guards all of this.
struct Process {
  int fork_depth = 0;
  std::optional<int> gl_opened_at;  ///< The fork_depth at which a GL driver may have been started.
  int calls_without_gil = 0;
  std::optional<std::thread::id> exiting_thread;
  py::handle input_error;
} process;

/// Once the interpreter is exiting, other threads end quietly at their next call or report.
void stop_if_exiting() {
  if (!process.exiting_thread || process.exiting_thread == std::this_thread::get_id()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw py::error_already_set();
}

void wait_for_other_threads() {
  process.exiting_thread = std::this_thread::get_id();
  while (process.calls_without_gil > 0 || background_compiles > 0) {
    if (PyErr_CheckSignals() != 0) std::_Exit(130);  // for a call that is stuck, as on a pipe
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

py::str text_from(std::string_view bytes) {
  return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

py::object in_python_terms(std::string_view message) {
  return py::module_::import("warlife._options").attr("in_python_terms")(text_from(message));
}

}  // namespace

WithoutGil::WithoutGil() {
  stop_if_exiting();
  ++process.calls_without_gil;
  thread_ = PyEval_SaveThread();  // NOLINT(cppcoreguidelines-prefer-member-initializer): the above need the GIL
}

WithoutGil::~WithoutGil() {
  PyEval_RestoreThread(thread_);
  --process.calls_without_gil;
}

void report_progress(const py::object& progress, std::int64_t done, std::int64_t total) {
  const py::gil_scoped_acquire acquired;
  stop_if_exiting();
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  if (!progress.is_none()) progress(done, total);
}

void warn(std::string_view message) {
  const py::gil_scoped_acquire acquired;
  py::module_::import("warlife._options").attr("warn")(in_python_terms(message));
}

void warn_of_fallback(std::string_view reason) {
  if (!reason.empty()) warn(fallback_text(reason));
}

Arguments arguments_from(Arguments::Values values) { return {std::move(values), warn}; }

EngineOptions usable(EngineOptions options) {
  if (options.kind != EngineKind::automatic && options.kind != EngineKind::gl) return options;
  process.gl_opened_at = process.gl_opened_at.value_or(process.fork_depth);
  if (process.gl_opened_at == process.fork_depth) return options;
  if (options.kind == EngineKind::gl || !options.device.empty())
    throw RunError("a GL driver cannot be used after a fork(); start the processes with the method \"spawn\"");
  options.kind = EngineKind::cpu;
  return options;
}

int fork_depth() { return process.fork_depth; }

void bind_calls(py::module_& module) {
  process.input_error = py::exception<InputError>(module, "InputError", PyExc_ValueError).release();
  py::register_exception<RunError>(module, "RunError", PyExc_RuntimeError);
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
      PyErr_SetObject(process.input_error.ptr(), in_python_terms(error.what()).ptr());
    }
  });
  py::module_::import("atexit").attr("register")(py::cpp_function(wait_for_other_threads));
  py::module_::import("os").attr("register_at_fork")(py::arg("after_in_child") = py::cpp_function([] {
                                                       ++process.fork_depth;
                                                       process.calls_without_gil = background_compiles = 0;
                                                     }));
}

}  // namespace warlife::python
