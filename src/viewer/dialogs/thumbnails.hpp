#pragma once

#include <deque>
#include <mutex>
#include <thread>

#include "viewer/app.hpp"
#include "viewer/map_layer.hpp"

namespace warlife::viewer {

/// A grid of buttons, each with a small running world, a name and a remark.
class Thumbnails {
 public:
  struct Item {
    std::string name;
    std::string remark;
    Scenario scenario;  ///< All have the same size.
  };

  /// The worlds run on a thread of their own, from generation `first` to `last`, again and again.
  Thumbnails(std::vector<Item> items, Theme theme, int first, int last);

  /// A button is at least `least_width` heights of the font wide. Returns the item that was pressed, if any.
  const Item* draw(App& app, double least_width, int remark_lines);

 private:
  void run(const std::stop_token& stop, Theme theme, int first, int last);
  bool draw_item(std::size_t index, float width, int remark_lines);

  std::vector<Item> items_;
  std::deque<MapLayer> pictures_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<const Map>> maps_;  ///< Null until a world has its first picture.
  std::jthread thread_;
};

}  // namespace warlife::viewer
