#include <nlohmann/json.hpp>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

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

std::unique_ptr<FinishedStudy> run_plan(const std::function<StudyPlan(const Arguments&)>& plan_from,
                                        Arguments::Values values, const py::object& progress) {
  const Arguments arguments = arguments_from(std::move(values));
  const EngineOptions options = usable(one_engine_from(arguments));
  return without_gil([&] {
    auto study = std::make_unique<FinishedStudy>(FinishedStudy{plan_from(arguments), {}});
    study->results.resize(study->plan.study->runs());
    lab::StudyHooks hooks;
    hooks.on_start = [](const EngineChoice& choice, std::int64_t) { warn_of_fallback(choice.fallback_reason()); };
    hooks.on_progress = [&](std::int64_t done) {
      report_progress(progress, done, std::ssize(study->results));
      return true;
    };
    lab::run_study(*study->plan.study, study->plan.engine(options), study->results, hooks);
    study->findings = study->plan.make_findings(study->results);
    return study;
  });
}

std::string json_text(const lab::Json& value) {
  return value.dump(-1, ' ', false, lab::Json::error_handler_t::replace);
}

template <StudyPlan (*PlanFrom)(const Arguments&)>
std::unique_ptr<FinishedStudy> run_planned(Arguments::Values values, const py::object& progress) {
  return run_plan(PlanFrom, std::move(values), progress);
}

/// `score` gets a candidate's row as JSON, with its factions, weights and ties. The findings ask for every score as
/// they are made, so it is not called after this returns.
std::unique_ptr<FinishedStudy> run_search(Arguments::Values values, const py::object& progress,
                                          const py::object& score) {
  const OwnScore own = [&score](const RuleSet& rules, lab::Json row) {
    for (int from = 1; from <= rules.size(); ++from) {
      row["factions"][rules.faction(from).name] = to_string(rules.faction(from).rule);
      for (int to = 1; to <= rules.size(); ++to) row["weights"][from - 1].push_back(rules.weight(from, to));
    }
    row["ties"] = to_string(rules.ties());
    const py::gil_scoped_acquire acquired;
    return score(json_text(row)).cast<double>();
  };
  const OwnScore chosen = score.is_none() ? OwnScore() : own;
  return run_plan([&](const Arguments& arguments) { return search_plan_scored_by(arguments, chosen); },
                  std::move(values), progress);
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
  if (!study.plan.is_scenario_output(file)) {
    lab::check_findings_file(file);
  } else if (rank < 0 || rank >= std::ssize(study.findings->json()["finalists"])) {
    throw InputError("there is no finalist of that rank");
  }
  study.plan.save(*study.findings, file, rank);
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
  module.def("evolve", run_search);
}

}  // namespace warlife::python
