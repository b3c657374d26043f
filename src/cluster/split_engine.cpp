// One world on many ranks. On the first rank, SplitEngine is an ordinary Engine that holds no cells. It turns each call
// into an order to the ranks whose bands the call touches, waits for their replies, and combines them. On every rank,
// the first included, a BandServer carries out the orders on that rank's Band. Halos pass directly between bands.
//
// An order is a Message of the Order, the world's number, and the arguments. A reply is made by pack_reply().

#include "cluster/split_engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "warlife/error.hpp"

namespace warlife::cluster {
namespace {

class SplitEngine final : public Engine {
 public:
  SplitEngine(Link& link, BandServer& server, int number, const WorldParams& params, EngineKind kind)
      : Engine(params),
        link_(link),
        server_(server),
        number_(number),
        partition_(params.size, link.rank_info().ranks, kind) {}

  ~SplitEngine() override {
    pack_reply([&] { return ask_all(Order::close).front(); });  // catches any error, which a destructor must not throw
  }

  /// This is not in the constructor, so that the destructor closes the opened bands if another cannot be opened.
  void open(const EngineOptions& options) {
    ask_all(Order::check_room, params(), options);
    device_ = ask_all(Order::open, params(), options).front().take<std::string>();
  }

  [[nodiscard]] std::string device() const override {
    const int ranks = link_.rank_info().ranks;
    return fmt::format("{}; {} ranks{}", device_, ranks,
                       partition_.bands < ranks ? fmt::format(", {} of them with rows", partition_.bands) : "");
  }

  void set_rules(const RuleSet& rules) override {
    Engine::set_rules(rules);
    ask_all(Order::follow, params());
  }

  void set_clock(std::int64_t generation, std::uint64_t seed) override {
    Engine::set_clock(generation, seed);
    ask_all(Order::follow, params());
  }

  void prepare(std::int64_t generations) override { ask_all(Order::prepare, generations); }

  /// Calls `on_slice` after each exchange interval, since a band cannot stop in the middle of one.
  void advance(std::int64_t generations, const SliceHandler& on_slice) override try {
    for (bool go_on = true; go_on && generations > 0;) {
      const auto steps = static_cast<int>(std::min<std::int64_t>(generations, partition_.depth));
      std::vector<std::uint64_t> populations(std::size_t{1} * steps * params().rules.size());
      for (Message& reply : ask_all(Order::step, steps))
        std::ranges::transform(populations, reply.take<std::vector<std::uint64_t>>(), populations.begin(), std::plus{});
      count_generations(steps);
      generations -= steps;
      go_on = on_slice(populations);
    }
  } catch (const std::runtime_error& error) {
    throw RunError(error.what());  // the bands are out of step, so the world must not be saved
  }

  void audit() const override { ask_all(Order::audit); }

  void fill_among(const Fill& fill, std::uint64_t seed, int factions) override {
    ask_all(Order::fill, fill, seed, factions);
  }

  void write(Point corner, const Patch& cells) override {
    ask(parts_of({corner.x, corner.y, cells.size().width, cells.size().height}), [&](const Part& part) {
      return Message::of(Order::write, number_, part.in_band().corner(),
                         crop(cells, {0, part.cells.y - corner.y, part.cells.width, part.cells.height}));
    });
  }

  [[nodiscard]] Patch read(Rect rect) const override {
    Patch cells(rect.size(), params().rules.highest_state());
    const std::vector<Part> parts = parts_of(rect);
    auto replies = ask(parts, [&](const Part& part) { return Message::of(Order::read, number_, part.in_band()); });
    for (std::size_t index = 0; const Part& part : parts)
      copy_cells(replies[index++].take<Patch>(), Rect::of(part.cells.size()), cells, {0, part.cells.y - rect.y});
    return cells;
  }

  [[nodiscard]] Summary count_states(Rect rect, int scale, int states) const override {
    // A band may start in the middle of a row of pixels. Its cells in that row are then asked for as a part of their
    // own, so that the rest start on a pixel's edge. The counts of a shared row are added up.
    std::vector<Part> parts;
    for (Part part : parts_of(rect)) {
      if (const int rows = std::min(part.cells.height, wrap(rect.y - part.cells.y, scale)); rows > 0) {
        parts.emplace_back(part).cells.height = rows;
        part.cells.y += rows;
        part.cells.height -= rows;
      }
      if (!part.cells.empty()) parts.push_back(part);
    }
    Summary summary = blank_summary(rect, scale, states);
    auto replies = ask(
        parts, [&](const Part& part) { return Message::of(Order::summarise, number_, part.in_band(), scale, states); });
    for (std::size_t index = 0; const Part& part : parts) {
      std::uint32_t* sum = Access::pixel(summary, 0, (part.cells.y - rect.y) / scale);
      for (const std::uint32_t value : replies[index++].take<std::vector<std::uint32_t>>()) *sum++ += value;
    }
    return summary;
  }

 private:
  /// The cells of a rectangle that lie in one band, in the world's coordinates.
  struct Part {
    int band;
    int band_top;
    Rect cells;

    [[nodiscard]] Rect in_band() const { return {cells.x, cells.y - band_top, cells.width, cells.height}; }
  };

  [[nodiscard]] std::vector<Part> parts_of(Rect rect) const {
    std::vector<Part> parts;
    for (int band = 0; band < partition_.bands; ++band) {
      const Rect own = partition_.cells(band);
      if (const Rect shared = intersection(rect, own); !shared.empty()) parts.push_back({band, own.y, shared});
    }
    return parts;
  }

  /// Sends an order for each part, and returns the replies. The ranks work in parallel. All replies are received before
  /// the first error is thrown, so that none is left in the channel.
  std::vector<Message> ask(const std::vector<Part>& parts, const std::function<Message(const Part&)>& order_for) const {
    std::vector<Message> messages(parts.size());
    std::ranges::transform(parts, messages.begin(), order_for);
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (parts[index].band != 0) link_.send(parts[index].band, Channel::order, std::move(messages[index]).bytes());
    }
    std::vector<std::string> replies(parts.size());
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (parts[index].band == 0) {
        const auto order = messages[index].take<Order>();
        replies[index] = server_.handle(order, std::move(messages[index]));
      } else {
        replies[index] = link_.receive(parts[index].band, Channel::reply);
      }
    }
    for (std::size_t index = 0; index < parts.size(); ++index)
      messages[index] = unpack_reply(std::move(replies[index]), parts[index].band);
    return messages;
  }

  template <class... Values>
  std::vector<Message> ask_all(Order order, const Values&... values) const {
    Message message = Message::of(order, number_, values...);
    return ask(parts_of(Rect::of(params().size)), [&](const Part&) { return message; });
  }

  Link& link_;
  BandServer& server_;
  int number_;
  Partition partition_;
  std::string device_;
};

std::vector<std::uint32_t> values_of(Summary summary) {
  const std::uint32_t* first = Access::pixel(summary, 0, 0);
  return {first, first + summary.size().area() * (std::ssize(summary.counts(0, 0)) + 1)};
}

}  // namespace

std::unique_ptr<Engine> BandServer::make_split_engine(const WorldParams& params, const EngineOptions& options) {
  auto engine = std::make_unique<SplitEngine>(link_, *this, worlds_made_++, params, options.kind);
  engine->open(options);
  return engine;
}

std::string BandServer::handle(Order order, Message arguments) {
  return pack_reply([&] { return carry_out(order, arguments); });
}

Message BandServer::carry_out(Order order, Message& arguments) {
  const int world = arguments.take<int>();
  if (order == Order::close) {
    bands_.erase(world);
    return {};
  }
  if (order == Order::check_room || order == Order::open) {
    const auto params = arguments.take<WorldParams>();
    const auto options = arguments.take<EngineOptions>();
    if (order == Order::open)
      return Message::of((bands_[world] = std::make_unique<Band>(link_, params, options))->engine().device());
    Band::check_room(link_.rank_info(), params, options);
    return {};
  }
  Band& band = *bands_.at(world);
  switch (order) {
    case Order::follow: band.follow(arguments.take<WorldParams>()); break;
    case Order::prepare: band.prepare(arguments.take<std::int64_t>()); break;
    case Order::step: return Message::of(band.step_interval(arguments.take<int>()));
    case Order::audit: band.audit(); break;
    case Order::read: return Message::of(band.engine().read(arguments.take<Rect>()));
    case Order::fill: {
      const auto fill = arguments.take<Fill>();
      const auto seed = arguments.take<std::uint64_t>();
      band.engine().fill_among(fill, seed, arguments.take<int>());
      break;
    }
    case Order::write: {
      const auto corner = arguments.take<Point>();
      band.engine().write(corner, arguments.take<Patch>());
      break;
    }
    default: {
      const auto rect = arguments.take<Rect>();
      const int scale = arguments.take<int>();
      return Message::of(values_of(band.engine().count_states(rect, scale, arguments.take<int>())));
    }
  }
  return {};
}

}  // namespace warlife::cluster
