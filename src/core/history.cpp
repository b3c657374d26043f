// The history's populations are one flat list of numbers: a row for each recorded generation, with a value for each
// faction. The list is cut into chunks of `chunk_values`, regardless of where rows end, so a value's position gives its
// chunk.
//
// The newest values are "open": plain numbers in `open_`, where an edit can replace the last row. Older chunks are
// packed, and never change again. The first 8 MiB of packed chunks stay in memory, and the rest go to a temporary file.
// A copy of the store shares both, which keeps the viewer's keyframes cheap.

#include "warlife/history.hpp"

#include <algorithm>
#include <cassert>

#include "core/access.hpp"
#include "core/bytes.hpp"
#include "core/history_store.hpp"
#include "core/os/files.hpp"
#include "warlife/error.hpp"
#include "warlife/rules.hpp"

namespace warlife {
namespace {

constexpr std::size_t most_bytes_in_memory = 8 << 20;

/// A chunk is packed only when more values than this are open, so that the last row always stays open.
constexpr std::size_t most_open = HistoryStore::chunk_values + max_factions;

/// One byte for the width of a row, and then each value as its difference from the value a row before. Differences are
/// zigzag coded (the sign in the lowest bit) as varints (seven bits to a byte), and the whole is compressed.
std::string pack(std::span<const std::uint64_t> values, std::size_t width) {
  std::string bytes(1, static_cast<char>(width));
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::uint64_t difference = values[index] - (index < width ? 0 : values[index - width]);
    std::uint64_t code = difference << 1 ^ (0 - (difference >> 63));
    for (; code >= 0x80; code >>= 7) bytes += static_cast<char>(code | 0x80);
    bytes += static_cast<char>(code);
  }
  return compress(bytes);
}

std::vector<std::uint64_t> unpack(std::string_view packed, bool is_full) {
  const std::string bytes = decompress(packed, 1 + 10 * most_open);
  const std::size_t width = bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[0]);
  std::vector<std::uint64_t> values;
  std::uint64_t code = 0;
  int shift = 0;
  for (std::size_t at = 1; at < bytes.size() && shift < 64 && width > 0; ++at) {
    code |= static_cast<std::uint64_t>(bytes[at] & 0x7f) << shift;
    shift += 7;
    if ((bytes[at] & 0x80) != 0) continue;
    values.push_back((code >> 1 ^ (0 - (code & 1))) + (values.size() < width ? 0 : values[values.size() - width]));
    code = shift = 0;
  }
  const bool right_size = is_full ? values.size() == HistoryStore::chunk_values : values.size() <= most_open;
  if (shift != 0 || !right_size) throw InputError("damaged: a chunk of the history has the wrong length");
  return values;
}

}  // namespace

void HistoryStore::append(std::span<const std::uint64_t> rows, int width) {
  width_ = width;
  open_.insert(open_.end(), rows.begin(), rows.end());
  std::size_t done = 0;
  for (; open_.size() - done > most_open; done += chunk_values)
    add_chunk(pack(std::span(open_).subspan(done, chunk_values), width));
  open_.erase(open_.begin(), open_.begin() + static_cast<std::ptrdiff_t>(done));
}

void HistoryStore::add_chunk(std::string packed) {
  if (bytes_in_memory_ >= most_bytes_in_memory) {
    if (!file_) file_ = std::make_shared<SpillFile>();
    if (const auto offset = file_->append(packed)) return chunks_.push_back({nullptr, *offset, packed.size()});
  }
  // If the file cannot be written, the chunk stays in memory, past the limit.
  bytes_in_memory_ += packed.size();
  chunks_.push_back({std::make_shared<const std::string>(std::move(packed))});
}

std::string HistoryStore::packed(const Chunk& chunk) const {
  return chunk.bytes ? *chunk.bytes : file_->read(chunk.offset, chunk.size);
}

void HistoryStore::read(std::uint64_t first, std::vector<std::uint64_t>& values) const {
  const std::size_t index = std::min<std::size_t>(first / chunk_values, chunks_.size());
  const std::vector<std::uint64_t> chunk = index < chunks_.size() ? unpack(packed(chunks_[index]), true) : open_;
  values.insert(values.end(), chunk.begin() + static_cast<std::ptrdiff_t>(first - index * chunk_values), chunk.end());
}

void HistoryStore::for_each_packed(const std::function<void(std::string_view)>& visit) const {
  for (const Chunk& chunk : chunks_) visit(packed(chunk));
  visit(pack(open_, width_));
}

void HistoryStore::restore(std::string packed, bool is_last) {
  if (is_last) {
    open_ = unpack(packed, false);
  } else {
    add_chunk(std::move(packed));
  }
}

std::int64_t HistoryStore::left_out_before(std::int64_t generation) const {
  const auto next = std::ranges::upper_bound(landings, generation, {}, &Landing::generation);
  const std::int64_t earlier = next == landings.begin() ? 0 : std::prev(next)->left_out;
  return next == landings.end() ? earlier : std::max(earlier, next->left_out - (next->generation - generation));
}

History::History() = default;
History::History(const History& other) : History(Access::history(other.eras_, *other.store_, other.last_generation_)) {}
History::History(History&& other) noexcept = default;
History::~History() = default;

History& History::operator=(History other) noexcept {
  eras_ = std::move(other.eras_);
  store_ = std::move(other.store_);
  last_generation_ = other.last_generation_;
  return *this;
}

History Access::history(std::vector<History::Era> eras, HistoryStore store, std::int64_t last_generation) {
  History made;
  made.eras_ = std::move(eras);
  made.store_ = std::make_unique<HistoryStore>(std::move(store));
  made.last_generation_ = last_generation;
  return made;
}

History Access::new_history(std::int64_t generation, const RuleSet& rules) {
  HistoryStore store;
  store.append(std::vector<std::uint64_t>(rules.size()), rules.size());
  return history({{generation, rules}}, std::move(store), generation);
}

std::vector<History::Member> History::members() const {
  std::vector<Member> all;
  for (const Era& era : eras_) {
    for (int number = 1; number <= era.rules.size(); ++number) {
      const Member member{era.rules.id(number), era.rules.faction(number)};
      const auto known = std::ranges::find(all, member.id, &Member::id);
      (known == all.end() ? all.emplace_back() : *known) = member;
    }
  }
  return all;
}

History::Row History::latest() const { return store_->last(eras_.back().rules.size()); }

std::int64_t History::count(std::int64_t first, std::int64_t last) const {
  first = std::max(first, first_generation());
  const std::int64_t end = std::min(last, last_generation_) + 1;
  return end <= first ? 0 : end - first - (store_->left_out_before(end) - store_->left_out_before(first));
}

void History::visit(std::int64_t first, std::int64_t last, const Visitor& visitor) const {
  // The store is one flat list, in which each era's rows are as wide as its number of factions. `values` is the part
  // that has been unpacked, and `held` is the position in the store of its first value.
  std::vector<std::uint64_t> values;
  std::uint64_t held = 0;
  const auto row_at = [&](std::uint64_t number, std::size_t width) {
    if (number + width > held + values.size()) {
      values.erase(values.begin(),
                   values.begin() + static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(number - held, values.size())));
      held = number;
      while (values.size() < width) store_->read(held + values.size(), values);
    }
    return Row(values).subspan(number - held, width);
  };

  std::uint64_t start = 0;
  for (std::size_t index = 0; index < eras_.size(); ++index) {
    const Era& era = eras_[index];
    const std::int64_t end = index + 1 < eras_.size() ? eras_[index + 1].first_generation : last_generation_ + 1;
    const std::size_t width = era.rules.size();
    std::int64_t generation = std::max(first, era.first_generation);
    std::uint64_t number = start + count(era.first_generation, generation - 1) * width;
    auto landing = std::ranges::upper_bound(store_->landings, generation, {}, &HistoryStore::Landing::generation);
    for (;; ++generation, number += width) {
      if (landing != store_->landings.end()) {
        const std::int64_t earlier = landing == store_->landings.begin() ? 0 : std::prev(landing)->left_out;
        if (generation >= landing->generation - (landing->left_out - earlier)) generation = (landing++)->generation;
      }
      if (generation >= end || generation > last) break;
      visitor(generation, era, row_at(number, width));
    }
    start += count(era.first_generation, end - 1) * width;
  }
}

void Access::append(History& history, std::span<const std::uint64_t> rows) {
  const int width = history.eras_.back().rules.size();
  assert(rows.size() % width == 0);
  history.store_->append(rows, width);
  history.last_generation_ += std::ssize(rows) / width;
}

void Access::land(History& history, std::int64_t generation, History::Row populations) {
  const std::int64_t left_out = generation - 1 - history.last_generation_;
  assert(left_out >= 0);
  if (left_out > 0)
    history.store_->landings.push_back({generation, history.store_->left_out_before(generation) + left_out});
  history.last_generation_ += left_out;
  append(history, populations);
}

void Access::amend(History& history, const RuleSet& rules, History::Row populations) {
  assert(populations.size() == rules.factions().size());
  const std::vector<std::uint64_t> row(populations.begin(), populations.end());
  History::Era era{history.last_generation_, rules};  // copied first: both arguments may be views of this history
  history.store_->drop_last(history.eras_.back().rules.size());
  history.store_->append(row, era.rules.size());
  if (history.eras_.back().first_generation == history.last_generation_) history.eras_.pop_back();
  if (history.eras_.empty() || history.eras_.back().rules != era.rules) history.eras_.push_back(std::move(era));
}

}  // namespace warlife
