// The functions that the worker calls. All return at once, even while a turn of the simulation is suspended.

#include "browser/session.hpp"

#include <deque>

#include "core/os/host_browser.hpp"
#include "options/world_options.hpp"

WARLIFE_FROM_HOST(wake) void host_wake();
WARLIFE_FROM_HOST(post) void host_post(const char* json, std::size_t bytes);

namespace warlife::browser {
namespace {

/// An order whose sender waits for its end.
struct Question {
  int number = 0;
  Clock::time_point asked;
  Answer answer;
};

std::optional<Session> session;
Framer framer;
std::deque<Question> questions;

void post(const Json& message) {
  const std::string text = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  host_post(text.data(), text.size());
}

viewer::Settings first_settings() {
  viewer::Settings settings;
  settings.undo_megabytes = 128;  // a phone ends a page that takes much
  return settings;
}

/// Passes on what the action throws to the one who asked, or else to the user.
void attempt(int question, const std::function<void()>& action) {
  const auto fail = [&](const char* cause) {
    question != 0 || !session ? post({{"answer", question}, {"error", cause}}) : session->controller.tell(cause, true);
  };
  try {
    action();
  } catch (const std::bad_alloc&) {
    fail("out of memory");
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

}  // namespace

void wake() { host_wake(); }

Session::Session(const EngineOptions& options, bool is_whole_page)
    : is_page(is_whole_page), controller(options, first_settings(), wake, is_page ? "/kept" : "") {}

WARLIFE_FOR_HOST(give_order) void give_order(const char* json, std::size_t bytes) {
  const Json order = Json::parse(json, json + bytes, nullptr, false);
  const int question = order.is_object() ? order.value("question", 0) : 0;
  attempt(question, [&] {
    if (!session)
      session.emplace(EngineOptions{parse_engine(order.value("engine", "auto")), "", 1}, order.value("is_page", false));
    const Question asked{question, Clock::now(), std::make_shared<Json>()};
    carry_out(*session, order, asked.answer);
    if (question != 0) questions.push_back(asked);
  });
  wake();
}

/// Takes in the simulation's news, and answers once it has done all that it was told.
WARLIFE_FOR_HOST(receive) void receive() {
  if (!session) return;
  viewer::Controller& controller = session->controller;
  attempt(0, [&] { controller.receive(); });
  if (controller.is_waiting() || controller.report().task) return;
  for (const Question& question : std::exchange(questions, {})) {
    const std::optional<viewer::Notice>& notice = controller.notice;
    const bool has_failed = notice && notice->is_error && controller.notice_time >= question.asked;
    post(has_failed ? Json{{"answer", question.number}, {"error", notice->text}}
                    : Json{{"answer", question.number}, {"value", *question.answer}});
  }
}

WARLIFE_FOR_HOST(make_frame) void make_frame() {
  if (session) attempt(0, [] { post({{"frame", framer.next(*session)}}); });
}

}  // namespace warlife::browser
