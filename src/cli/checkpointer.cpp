#include "cli/checkpointer.hpp"

#include <fmt/format.h>

#include "cli/outputs.hpp"
#include "cli/terminal/console.hpp"
#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "io/values.hpp"

namespace warlife::cli {

Checkpointer::Checkpointer(const Arguments& arguments, const Scenario& scenario)
    : file_(arguments.all("--checkpoint").back()), lock_(file_) {
  if (!lower_case(file_).ends_with(".wol")) throw InputError("--checkpoint: a snapshot's name ends in .wol");
  check_save(file_, scenario.size, scenario.rules);
  std::error_code ignored;
  resumes_from_file_ = scenario.resumed && std::filesystem::equivalent(arguments.all("FILE").front(), file_, ignored);
  if (!arguments.has("--checkpoint-every")) return;
  const std::string every = arguments.all("--checkpoint-every").back();
  in_context("--checkpoint-every", [&] {
    if (!every.empty() && is_digit(every.back())) {
      every_generations_ = static_cast<std::int64_t>(parse_whole(every, 1, max_generation));
    } else {
      every_time_ = Seconds(parse_seconds(every));
    }
  });
}

void Checkpointer::start() {
  namespace fs = std::filesystem;
  last_ = Clock::now();
  std::error_code error;
  if (resumes_from_file_ || !fs::is_regular_file(file_, error) || fs::is_empty(file_, error)) return;
  const fs::path old = fs::is_symlink(file_) ? fs::canonical(file_) : fs::path(file_);
  fs::path kept;
  for (int number = 1; kept.empty() || (exists(symlink_status(kept)) && !equivalent(kept, old, error)); ++number)
    kept = fs::path(old).replace_extension(fmt::format("{}{}", number, old.extension().string()));
  // With a hard link the old checkpoint also keeps its own name until a new one replaces it. Where the file system has
  // no links, it is renamed.
  if (!exists(kept)) create_hard_link(old, kept, error);
  if (!exists(kept)) rename(old, kept);
  tell(fmt::format("Note: this run does not go on from {}, so that is kept as {}", file_, kept.string()));
}

std::int64_t Checkpointer::next_due(std::int64_t generation) const {
  return every_generations_ == 0 ? max_generation : round_up(generation + 1, every_generations_);
}

bool Checkpointer::is_overdue() const { return every_generations_ == 0 && Clock::now() - last_ >= every_time_; }

bool Checkpointer::is_due(std::int64_t generation) const {
  return every_generations_ == 0 ? is_overdue() : generation % every_generations_ == 0;
}

bool Checkpointer::save(const World& world) {
  const bool written = attempt([&] { warlife::save(world, file_); });
  last_ = Clock::now();
  return written;
}

}  // namespace warlife::cli
