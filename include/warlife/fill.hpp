#pragma once

namespace warlife {

/// How a fill shares cells among the factions.
enum class Layout {
  mixed,        ///< Each cell's faction is drawn evenly.
  territories,  ///< Large patches, several for each faction.
};

/// A random start. The same values give the same cells on every engine and in every release.
struct Fill {
  double density = 0.5;  ///< Each cell's chance to live, from 0 to 1.
  Layout layout = Layout::mixed;

  bool operator==(const Fill&) const = default;
};

}  // namespace warlife
