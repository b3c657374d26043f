#include "cluster/message.hpp"

#include <fmt/format.h>

#include "core/cells/planes.hpp"
#include "engine/engine.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "warlife/error.hpp"
#include "world/engines.hpp"
#include "world/world_access.hpp"

namespace warlife::cluster {
namespace {

/// The last byte of a reply. It says whether the bytes before it are a Message, or the text of which kind of error.
enum Status : char { succeeded, refused, unfit, failed, wrong, unfit_and_wrong };

}  // namespace

void Message::put(const Patch& cells) {
  put(cells.size());
  put(cells.capacity());
  append_array<std::uint64_t>(bytes_,
                              std::span(Planes::row(cells, 0, 0), Planes::bytes(cells.size(), cells.capacity()) / 8));
}

void Message::get(Patch& cells) {
  const auto size = take<Size>();
  cells = Patch(size, take<int>());
  get_array(std::span(Planes::row(cells, 0, 0), Planes::bytes(size, cells.capacity()) / 8));
}

void Message::put(const WorldParams& params) {
  Scenario scenario;
  scenario.size = params.size;
  scenario.edges = params.edges;
  scenario.seed = params.seed;
  scenario.generation = params.generation;
  scenario.rules = params.rules;
  put(scenario_text(scenario));
}

void Message::get(WorldParams& params) {
  params = first_params(parse_scenario(take<std::string>(), {"the world", std::nullopt}));
}

void Message::put(const EngineOptions& options) {
  put(options.kind);
  put(options.device);
  put(options.threads);
}

void Message::get(EngineOptions& options) { options = {take<EngineKind>(), take<std::string>(), take<int>()}; }

std::string pack_reply(const std::function<Message()>& action) {
  const auto marked = [](std::string bytes, Status status) { return std::move(bytes) + static_cast<char>(status); };
  try {
    return marked(action().bytes(), succeeded);
  } catch (const InputError& error) {
    return marked(error.what(), refused);
  } catch (const EngineUnfit& error) {
    return marked(error.what(), is_wrong_result(error) ? unfit_and_wrong : unfit);
  } catch (const std::bad_alloc&) {
    return marked("out of memory", failed);
  } catch (const std::exception& error) {
    return marked(error.what(), is_wrong_result(error) ? wrong : failed);
  }
}

Message unpack_reply(std::string bytes, int rank) {
  const char status = bytes.back();
  bytes.pop_back();
  if (status == succeeded) return Message(std::move(bytes));
  const std::string text = rank == 0 ? bytes : fmt::format("rank {}: {}", rank, bytes);
  if (status == refused) throw InputError(text);
  if (status == unfit) throw EngineUnfit(text);
  if (status == unfit_and_wrong) throw Wrong<EngineUnfit>(text);
  if (status == wrong) throw Wrong<>(text);
  throw RunError(text);
}

}  // namespace warlife::cluster
