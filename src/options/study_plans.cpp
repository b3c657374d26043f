#include "options/study_plans.hpp"

#include "core/text.hpp"
#include "io/input_file.hpp"
#include "io/values.hpp"
#include "lab/rule_list.hpp"

namespace warlife {

EngineChoice engine_for(const StudyPlan& plan, EngineOptions options) {
  if (options.kind == EngineKind::automatic && !plan.wants_gpu && options.device.empty())
    options.kind = EngineKind::cpu;
  return choose_engine(options);
}

std::vector<Rule> rules_from(const Arguments& arguments, const std::vector<std::string>& options) {
  std::vector<std::string> words;
  for (const std::string& option : options) std::ranges::copy(arguments.all(option), std::back_inserter(words));
  std::vector<Rule> rules;
  const auto add = [&](const std::vector<Rule>& more) { rules.insert(rules.end(), more.begin(), more.end()); };
  for (const std::string& word : words) {
    try {
      add(lab::parse_rules(word));
    } catch (const InputError&) {
      std::error_code ignored;
      const bool is_named_as_file = word.find('.') != std::string::npos && word.find("..") == std::string::npos;
      if (is_named_as_file || word == "-" || std::filesystem::exists(word, ignored)) {
        add(lab::parse_rule_list(read_text(word)));
      } else {
        for (const std::string_view part : split(word, ',')) add(lab::parse_rules(part));
      }
    }
  }
  return rules;
}

lab::Seeds seeds_from(const Arguments& arguments, lab::Seeds usual) {
  const auto trials =
      arguments.get("--trials", [](auto text) { return static_cast<int>(parse_whole(text, 1, 100'000)); });
  return {arguments.get("--seed", parse_seed).value_or(usual.first), trials.value_or(usual.trials)};
}

std::int64_t parse_run_length(std::string_view text) {
  return static_cast<std::int64_t>(parse_whole(text, 1, lab::max_run_generations));
}

}  // namespace warlife
