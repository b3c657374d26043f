#include "world/watcher.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/arithmetic.hpp"
#include "world/ground.hpp"
#include "world/repeats.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

/// Adds the key, and returns whether it was there already. The set is emptied when it grows large, which bounds the
/// memory and misses only cycles of millions of generations.
bool seen_before(std::unordered_set<std::string>& seen, std::string key) {
  if (seen.size() >= 1 << 17) seen.clear();
  return !seen.insert(std::move(key)).second;
}

/// An unbounded world's digest costs its extent, and does not change when all its cells move by the same step.
std::string placed_digest(const World& world) {
  if (world.edges() != Edges::unbounded) return world.digest();
  const Placement living = living_cells_of(WorldAccess::engine(world));
  return fmt::format("{} {} {}", hash_of(living.cells), living.corner.x, living.corner.y);
}

bool is_conquered(const World& world) {
  const std::vector<std::int64_t> ground = count_ground(whole_ground(world), world.rules().size());
  const std::int64_t held = std::reduce(ground.begin(), ground.end());
  return 100 * std::ranges::max(ground) >= 99 * held && (held > 0 || !world.rules().has_chance());
}

}  // namespace

std::int64_t Watcher::next_due(std::int64_t generation) const {
  return endings_.empty() ? max_generation : round_up(generation + 1, interval);
}

std::optional<Ending> Watcher::look(const World& world) {
  if (world.generation() % interval != 0 || !world.events().empty()) return std::nullopt;
  int living = 0;
  for (int number = 1; const std::uint64_t cells : world.history().latest())
    living += !world.rules().faction(number++).rule.is_wall && cells != 0 ? 1 : 0;
  for (const Ending ending : endings_) {
    if (ending == Ending::one_left && living <= 1) return ending;
    if (ending == Ending::settled && has_settled(world)) return ending;
    if (ending == Ending::ground && is_conquered(world)) return ending;
  }
  return std::nullopt;
}

/// A digest costs as much as several generations, so it is taken only when the populations have repeated.
bool Watcher::has_settled(const World& world) {
  return !world.rules().has_chance() &&
         seen_before(populations_, fmt::format("{}", fmt::join(world.history().latest(), " "))) &&
         seen_before(digests_, placed_digest(world));
}

}  // namespace warlife
