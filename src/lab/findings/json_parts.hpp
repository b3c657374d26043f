#pragma once

// The pieces of JSON that the findings of all studies share.

#include <nlohmann/json.hpp>

#include "lab/findings/findings.hpp"

namespace warlife::lab {

double rounded(double value, int decimals = 6);

Json merged(Json first, const Json& second);

/// A table's row: `own` without its `late` keys, then `middle`, and then those.
Json row_of(Json own, const Json& middle, std::initializer_list<const char*> late);

std::string_view to_string(Score score);

Json describe(const Setting& setting);
Json describe(const Seeds& seeds);

/// What the HTML report needs to draw one setting's runs: the viewer's options, the thumbnail format, and each run's
/// thumbnail in base 64. A run without a thumbnail gets an empty string.
Json describe_runs(const Setting& setting, const ThumbnailFormat& format, std::span<const RunResult> results);

/// The options of `warlife tournament` that give this schedule and scoring.
std::string options_of(const Schedule& schedule, Scoring scoring);

}  // namespace warlife::lab
