// The findings of a survey.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/rules/rule.hpp"
#include "lab/findings/json_parts.hpp"
#include "lab/rule_list.hpp"
#include "lab/studies/profile.hpp"

namespace warlife::lab {
namespace {

/// Assigns key by key, which for a quarter of a million rows is several times as fast as an initialiser list.
void add_traits(Json& row, const Traits& traits) {
  row["density"] = rounded(traits.density);
  row["activity"] = rounded(traits.activity);
  row["entropy"] = rounded(traits.entropy);
  row["damage"] = rounded(traits.damage);
  row["settle_time"] = traits.period == 0 ? Json() : Json(rounded(traits.settle_time, 1));
  row["period"] = traits.period == 0 ? Json() : Json(static_cast<std::int64_t>(traits.period));
}

class SurveyFindings final : public Findings {
 public:
  SurveyFindings(const Survey& study, const RunResults& results)
      : study_(study), results_(results), trials_(study.seeds().trials) {}

  [[nodiscard]] Json json() const override {
    Json rules = Json::array();
    list_results([&](const Json& row) { rules.push_back(row); });
    Json all = common_fields();
    all["rules"] = std::move(rules);
    return all;
  }

  void list_results(const RowSink& sink) const override {
    Json row;
    for (std::size_t index = 0; const Rule rule : study_.rules()) {
      const Profile profile{std::span(results_).subspan(index++ * trials_, trials_)};
      row["rule"] = to_string(rule);
      add_traits(row, profile.traits);
      row["settled"] = profile.settled;
      row["unsettled"] = trials_ - profile.settled;
      row["density_sd"] = trials_ == 1 ? Json() : Json(rounded(profile.density_deviation));
      row["heuristic_class"] = behaviour_names.at(static_cast<int>(profile.behaviour));
      sink(row);
    }
  }

  void list_runs(const RowSink& sink) const override {
    Json row;
    for (std::int64_t run = 0; run < study_.runs(); ++run) {
      const Rule rule = study_.rules()[run / trials_];
      const Traits traits = Traits::of(results_[run]);
      row["rule"] = to_string(rule);
      row["seed"] = study_.seeds().of(run % trials_);
      add_traits(row, traits);
      row["heuristic_class"] = behaviour_names.at(static_cast<int>(classify(traits)));
      row["view"] = view_command({rule}, study_.setting(), study_.seeds().of(run % trials_));
      sink(row);
    }
  }

  /// To keep the page small, the table is stored by columns, and its shares as whole ten-thousandths.
  [[nodiscard]] Json page_data() const override {
    Json columns;
    list_results([&](const Json& row) {
      for (const char* key : {"density", "activity", "entropy", "damage"})
        columns[key].push_back(std::lround(1e4 * row[key].get<double>()));
      for (const char* key : {"settle_time", "period"})
        columns[key].push_back(row[key].is_null() ? -1 : std::lround(row[key].get<double>()));
      columns["rule"].push_back(row["rule"]);
      columns["settled"].push_back(row["settled"]);
      columns["class"].push_back(std::ranges::find(behaviour_names, row["heuristic_class"].get<std::string>()) -
                                 behaviour_names.begin());
    });
    RunResults first_trials;
    for (std::size_t run = 0; run < results_.size(); run += trials_)
      first_trials.push_back({{}, results_[run].thumbnail});
    const std::vector<Rule>& rules = study_.rules();
    const Setting& setting = study_.setting();
    const bool is_all = rules.size() == 1 << rule_bits && std::ranges::none_of(rules, &Rule::has_letters);
    const std::string subject = is_all               ? "--all"
                                : rules.size() > 256 ? "RULES"
                                                     : fmt::to_string(fmt::join(spellings(rules), " "));
    Json data = merged(
        common_fields(),
        {{"kind", "census"},
         {"classes", behaviour_names},
         {"command", fmt::format("warlife survey {} --size {}x{} --fill {} --generations {} --seed {} --trials {}",
                                 subject, setting.size.width, setting.size.height, setting.fill->density,
                                 setting.generations, study_.seeds().first, trials_)}});
    data["columns"] = std::move(columns);
    data["runs"] = describe_runs(setting, study_.thumbnail_format(), first_trials);
    return data;
  }

 private:
  [[nodiscard]] Json common_fields() const {
    Json setting = describe(study_.setting());
    setting.erase("diplomacy");
    setting.erase("layout");
    return merged(setting, describe(study_.seeds()));
  }

  const Survey& study_;
  const RunResults& results_;
  int trials_;
};

}  // namespace

std::unique_ptr<Findings> findings_of(const Survey& study, const RunResults& results) {
  return std::make_unique<SurveyFindings>(study, results);
}

}  // namespace warlife::lab
