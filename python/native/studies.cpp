#include <nlohmann/json.hpp>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/output_file.hpp"
#include "lab/findings.hpp"
#include "lab/runner.hpp"
#include "native/calls.hpp"
#include "options/study_plans.hpp"
#include "options/world_options.hpp"

namespace warlife::python {
namespace {

/// The findings refer to the other two.
struct FinishedStudy {
  StudyPlan plan;
  lab::RunResults results;
  std::unique_ptr<lab::Findings> findings = {};
};

void run_on(const EngineChoice& choice, FinishedStudy& study, const py::object& progress) {
  warn_of_fallback(choice.fallback_reason);
  std::int64_t done = std::ranges::count_if(study.results, [](const auto& result) { return !result.values.empty(); });
  const auto make_team = [&](const lab::Study& stage) { return lab::make_thread_team(stage, choice.options); };
  try {
    lab::run_study(*study.plan.study, make_team, choice.options.kind, study.results,
                   [&](const std::vector<lab::Finished>& finished_chunks) {
                     for (const lab::Finished& finished : finished_chunks) done += std::ssize(finished.results);
                     report_progress(progress, done, std::ssize(study.results));
                     return true;
                   });
  } catch (const std::runtime_error& error) {
    if (!choice.may_fall_back) throw;
    run_on(choice.after_failure(error), study, progress);
  }
}

template <StudyPlan (*PlanFrom)(const Arguments&)>
std::unique_ptr<FinishedStudy> run_planned(Arguments::Values values, const py::object& progress) {
  const Arguments arguments = arguments_from(std::move(values));
  const EngineOptions options = usable(one_engine_from(arguments));
  return without_gil([&] {
    auto study = std::make_unique<FinishedStudy>(FinishedStudy{PlanFrom(arguments), {}});
    study->results.resize(study->plan.study->runs());
    run_on(engine_for(study->plan, options), *study, progress);
    study->findings = study->plan.make_findings(study->results);
    return study;
  });
}

std::string json_text(const lab::Json& value) {
  return value.dump(-1, ' ', false, lab::Json::error_handler_t::replace);
}

template <void (lab::Findings::*List)(const lab::RowSink&) const>
std::string rows_text(const FinishedStudy& study) {
  std::string rows;
  std::int64_t count = 0;
  const py::object none = py::none();
  without_gil([&] {
    (*study.findings.*List)([&](const lab::Json& row) {
      rows += (rows.empty() ? "" : ",") + json_text(row);
      if (++count % 1024 == 0) report_progress(none, 0, 0);
    });
  });
  return "[" + rows + "]";
}

void save_study(const FinishedStudy& study, const std::filesystem::path& file, int rank) {
  if (study.plan.scenarios == 0 || lower_case(file.extension().string()) != ".toml") {
    lab::check_findings_file(file);
    return lab::save_findings(*study.findings, file);
  }
  if (rank < 0 || rank >= std::ssize(study.findings->json()["finalists"]))
    throw InputError("there is no finalist of that rank");
  OutputFile output(file);
  output.write(study.findings->scenario_text(rank));
  output.commit();
}

}  // namespace

void bind_studies(py::module_& module) {
  py::class_<FinishedStudy>(module, "Study")
      .def(
          "summary", [](const FinishedStudy& study) { return json_text(study.findings->json()); },
          py::call_guard<WithoutGil>())
      .def("results", rows_text<&lab::Findings::list_results>)
      .def("runs", rows_text<&lab::Findings::list_runs>)
      .def("save", save_study, py::call_guard<WithoutGil>());
  module.def("tournament", run_planned<tournament_plan>);
  module.def("survey", run_planned<survey_plan>);
  module.def("invade", run_planned<invasion_plan>);
  module.def("evolve", run_planned<search_plan>);
}

}  // namespace warlife::python
