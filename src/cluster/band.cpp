#include "cluster/band.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <thread>

#include "cluster/link.hpp"
#include "cluster/message.hpp"
#include "core/cells/planes.hpp"
#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "engine/gl/device/devices.hpp"
#include "warlife/error.hpp"
#include "world/engines.hpp"

namespace warlife::cluster {

Partition::Partition(Size world_size, int ranks, EngineKind engine)
    : world(world_size), bands(std::clamp(world.height / 2, 1, ranks)) {
  depth = std::clamp(world.height / bands / 2, 1, traits_of(engine).halo_rows);
}

Rect Partition::cells(int band) const {
  const auto top = [&](int number) { return static_cast<int>(std::int64_t{world.height} * number / bands); };
  return {0, top(band), world.width, top(band + 1) - top(band)};
}

Band::Band(Link& link, const WorldParams& world, const EngineOptions& options)
    : link_(link),
      partition_(world.size, link.rank_info().ranks, options.kind),
      cells_(partition_.cells(link.rank_info().rank)) {
  const auto neighbour = [&](int step) {
    const int band = link.rank_info().rank + step;
    const bool is_inside = band >= 0 && band < partition_.bands;
    return is_inside || (world.edges == Edges::wrap && partition_.bands > 1) ? wrap(band, partition_.bands) : -1;
  };
  sides_ = {{{true, neighbour(-1), Channel::rows_going_up, Channel::rows_going_down, {}, {}},
             {false, neighbour(1), Channel::rows_going_down, Channel::rows_going_up, {}, {}}}};
  // The rows that will be recomputed are left out of the body's populations. The edge engine counts them.
  const auto rows_to_recompute = [&](const Side& side) { return side.neighbour < 0 ? 0 : partition_.depth; };
  const EngineOptions own = own_share(options, link.rank_info());
  WorldParams params = world;
  params.size = cells_.size();
  params.subdomain = {cells_.y, world.size.height, rows_to_recompute(sides_[0]),
                      cells_.height - rows_to_recompute(sides_[1])};
  body_ = make_engine(params, own);
  params.size.height = 3 * partition_.depth;
  if (partition_.bands > 1) edge_ = make_engine(params, own);
}

void Band::check_room(const RankInfo& rank_info, const WorldParams& world, const EngineOptions& options) {
  if (traits_of(options.kind).takes_device && gl::find_gpu().gpu) return;  // each engine checks its own GPU
  const Partition partition(world.size, rank_info.ranks, options.kind);
  const int bands = std::min(rank_info.node_ranks, partition.bands);
  const Size each{world.size.width, std::min(max_side, partition.cells(rank_info.rank).height + 8 * partition.depth)};
  const std::int64_t needed = 2 * bands * Planes::bytes(each, world.rules.highest_state());
  if (const std::int64_t available = available_shared_memory(); needed > available) {
    throw InputError(
        fmt::format("a world of {} is too large: the {} bands on one node need {} of memory, and {} is available",
                    to_string(world.size), bands, bytes_text(needed), bytes_text(available)));
  }
}

void Band::follow(const WorldParams& world) {
  for (Engine* engine : {body_.get(), edge_.get()}) {
    if (engine == nullptr) continue;
    engine->set_rules(world.rules);
    engine->set_clock(world.generation, world.seed);
  }
}

void Band::prepare(std::int64_t generations) {
  body_->prepare(generations);
  if (edge_) edge_->prepare(generations);
}

std::vector<std::uint64_t> Band::step_interval(int generations) {
  const int depth = partition_.depth;
  const std::int64_t generation = body_->params().generation;
  for (Side& side : sides_) {
    if (side.neighbour < 0) continue;
    side.halo.reset();
    link_.send(side.neighbour, side.outward, pack_reply([&] {
                 side.old_rows = body_->read({0, side.is_top ? 0 : cells_.height - 2 * depth, cells_.width, 2 * depth});
                 return Message::of(crop(side.old_rows, {0, side.is_top ? 0 : depth, cells_.width, depth}));
               }));
  }

  std::vector<std::uint64_t> populations;
  std::string stepped = pack_reply([&] {
    body_->advance(generations, [&](std::span<const std::uint64_t> rows) {
      populations.insert(populations.end(), rows.begin(), rows.end());
      poll_halos();
      return true;
    });
    return Message();
  });
  // Finish sending as well as receiving before the edges are recomputed. MPI may move a message only during its
  // sender's calls, so a neighbour would otherwise wait for its halo until this rank had finished.
  while (!poll_halos()) std::this_thread::yield();
  unpack_reply(std::move(stepped), 0);
  for (Side& side : sides_) {
    if (side.neighbour >= 0) recompute_edge(side, generation, generations, populations);
  }
  return populations;
}

void Band::audit() const {
  body_->audit();
  if (edge_) edge_->audit();
}

bool Band::poll_halos() {
  for (Side& side : sides_) {
    if (side.neighbour >= 0 && !side.halo) side.halo = link_.poll(side.neighbour, side.inward);
  }
  return link_.push() && std::ranges::all_of(sides_, [](const Side& side) { return side.neighbour < 0 || side.halo; });
}

void Band::recompute_edge(Side& side, std::int64_t generation, int generations,
                          std::vector<std::uint64_t>& populations) {
  const int depth = partition_.depth;
  const int first = side.is_top ? 0 : cells_.height - depth;
  // The edge engine has 3 * depth rows: the halo, the band's outer rows, and the rows just inside those. After up to
  // `depth` generations its middle third is still exact, and replaces the body's outer rows.
  edge_->set_clock(generation, body_->params().seed);
  edge_->set_subdomain({cells_.y + first - depth, partition_.world.height, depth, 2 * depth});
  edge_->write({0, side.is_top ? 0 : 2 * depth},
               unpack_reply(std::move(side.halo).value(), side.neighbour).take<Patch>());
  edge_->write({0, side.is_top ? depth : 0}, side.old_rows);
  std::ranges::transform(populations, edge_->step(generations), populations.begin(), std::plus{});
  body_->write({0, first}, edge_->read({0, depth, cells_.width, depth}));
}

}  // namespace warlife::cluster
