#pragma once

// The page is a second window on the viewer's model. A Session is what the desktop's App is: it has the Controller and
// the Match. The page sends it orders and gets frames, both as JSON; web/src/protocol.ts has their types.

#include <nlohmann/json.hpp>

#include <functional>
#include <memory>
#include <optional>

#include "viewer/model/controller.hpp"
#include "viewer/model/watch/sample_worlds.hpp"

namespace warlife::browser {

using Json = nlohmann::ordered_json;

/// Tells the worker that there is news.
void wake();

struct Duel {
  Duel(const viewer::MatchStart& start, std::optional<duel::Side> side_of_friend)
      : match(start, wake), friends_side(side_of_friend) {}

  viewer::Match match;
  std::optional<duel::Side> friends_side;  ///< If a person plays at another screen, and gets a link after each move.

  /// Whether the next to play is that friend.
  [[nodiscard]] bool awaits_friend() const;

  /// To this game, for this screen or for the friend's.
  [[nodiscard]] Link link(bool is_for_friend) const;
};

struct Session {
  Session(const EngineOptions& options, bool is_whole_page);

  bool is_page;  ///< Whether it keeps its work and has an address, which an element in another's page does not.
  viewer::Controller controller;
  std::optional<Duel> duel;
  bool shows_duel = false;
  std::optional<viewer::SampleWorlds> gallery;
  int gestures = 0;  ///< The number of the page's last gesture that the camera has followed.
};

/// What an order gives back, if the page has asked. It may be set later, by the simulation.
using Answer = std::shared_ptr<Json>;

/// Throws InputError for what cannot be done.
void carry_out(Session& session, const Json& order, const Answer& answer);
void carry_out_in_duel(Session& session, const Json& order, const Answer& answer);

/// Verifies and times the engines, and gives a report in lines of text. `on_progress` gets the name of each part.
std::vector<std::string> measure_engines(const std::function<void(const std::string&)>& on_progress);

/// Makes the frames. Each has only the parts that differ from the one before.
class Framer {
 public:
  Json next(Session& session);

 private:
  void follow_address(Session& session);
  [[nodiscard]] Json address(const Session& session) const;

  Json shown_ = Json::object();
  Clock::time_point last_frame_ = Clock::now();
  std::shared_ptr<const viewer::Map> map_;
  std::shared_ptr<const viewer::Chart> chart_;
  std::vector<std::shared_ptr<const viewer::Map>> samples_;

  std::pair<int, int> packed_at_;  ///< The world and the journal's entry that `packed_` was last asked for.
  std::string packed_;
  Clock::time_point addressed_;
};

Json duel_frame(Duel& shown);

}  // namespace warlife::browser
