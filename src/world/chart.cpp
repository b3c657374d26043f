#include "world/chart.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/arithmetic.hpp"

namespace warlife {

void Series::include(std::vector<Span>& line, const Span& span) const {
  const auto column = static_cast<std::size_t>((span.generation - first_) / stride_);
  if (column >= line.size()) line.resize(column + 1);
  line[column] = {std::min(line[column].least, span.least), std::max(line[column].most, span.most), span.generation,
                  span.population};
}

void Series::add(const History& history, std::int64_t first, std::int64_t last) {
  const History::Era* current = nullptr;
  std::vector<std::vector<Span>*> lines;
  history.visit(first, last, [&](std::int64_t generation, const History::Era& era, History::Row row) {
    if (std::exchange(current, &era) != &era) {
      lines.clear();
      for (int number = 1; number <= era.rules.size(); ++number) lines.push_back(&lines_[era.rules.id(number)]);
    }
    for (std::size_t index = 0; index < row.size(); ++index)
      include(*lines[index], {row[index], row[index], generation, row[index]});
  });
}

void Series::add(const Series& finer, std::int64_t first, std::int64_t last) {
  for (const auto& [id, spans] : finer.lines_) {
    std::vector<Span>& line = lines_[id];
    for (const Span& span : spans) {
      if (!span.empty() && span.generation >= first && span.generation <= last) include(line, span);
    }
  }
}

std::int64_t Series::cut(std::int64_t generation) {
  const std::int64_t columns = (generation - first_) / stride_;
  for (auto& [id, line] : lines_) line.resize(std::min<std::size_t>(line.size(), columns));
  return first_ + columns * stride_;
}

void SeriesCache::forget_from(std::int64_t generation) {
  if (generation >= next_) return;
  next_ = coarse_.cut(generation);
  if (next_ - first_ >= coarse_.stride() * (most_columns_ / 16)) return;
  coarse_ = {first_, 1};  // what is left would be too coarse
  next_ = first_;
}

bool SeriesCache::catch_up(const History& history) {
  const std::int64_t most_rows = (1 << 22) / history.eras().back().rules.size();
  std::int64_t reach = most_rows;
  while (next_ + reach < history.last_generation() && history.count(next_, next_ + 2 * reach) <= most_rows) reach *= 2;
  const std::int64_t last = std::min(history.last_generation(), next_ + reach);
  while ((last - first_) / coarse_.stride() >= most_columns_) {
    Series coarser(first_, 2 * coarse_.stride());
    coarser.add(coarse_, first_, next_);
    coarse_ = std::move(coarser);
  }
  coarse_.add(history, next_, last);
  next_ = last + 1;
  return last == history.last_generation();
}

Series SeriesCache::series(const History& history, std::int64_t first, std::int64_t last, int columns) const {
  // The stride is a power of two and the columns are aligned to it, so each keeps its generations as the range grows or
  // moves, and the lines do not shimmer.
  const auto stride =
      static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(ceil_div(last - first + 1, columns))));
  Series series(first - (first - first_) % stride, stride);
  if (last - first < 256 * coarse_.stride()) {
    series.add(history, first, last);
  } else {
    series.add(coarse_, first, last);
  }
  return series;
}

double Axes::generations() const { return static_cast<double>(std::max<std::int64_t>(1, range.last - range.first)); }

double Axes::x(std::int64_t generation) const {
  return left + width * static_cast<double>(generation - range.first) / generations();
}

double Axes::y(std::uint64_t population) const {
  const auto scaled = [&](std::uint64_t count) {
    return logarithmic ? std::log10(static_cast<double>(count) + 0.5) : static_cast<double>(count);
  };
  return top + height - height * (scaled(population) - scaled(low)) / (scaled(high) - scaled(low));
}

std::int64_t Axes::generation_at(double x) const {
  return range.first + std::llround((x - left) / width * generations());
}

std::vector<std::int64_t> Axes::generation_ticks(int steps) const {
  const auto step = static_cast<std::int64_t>(tick_step(static_cast<std::uint64_t>(generations()), steps));
  std::vector<std::int64_t> ticks;
  for (std::int64_t tick = round_up(range.first, step); tick <= range.last; tick += step) ticks.push_back(tick);
  return ticks;
}

std::vector<std::uint64_t> Axes::population_ticks(std::uint64_t step) const {
  const bool by_powers = logarithmic && high / 30 > low;
  std::vector<std::uint64_t> ticks;
  for (std::uint64_t tick = by_powers ? 1 : round_up(low, step); tick <= high;
       tick = by_powers ? 10 * tick : tick + step) {
    if (tick >= low) ticks.push_back(tick);
  }
  return ticks;
}

std::uint64_t tick_step(std::uint64_t range, int steps) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (range / steps < step) return step;
    }
  }
}

}  // namespace warlife
