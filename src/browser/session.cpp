// The functions that the worker calls. All return at once, even while a turn of the simulation is suspended.

#include "browser/session.hpp"

#include <list>

#include "core/os/host_browser.hpp"
#include "options/world_options.hpp"

WARLIFE_FROM_HOST(wake) void host_wake();
WARLIFE_FROM_HOST(post) void host_post(const char* json, std::size_t bytes);

namespace warlife::browser {
namespace {

/// An order whose sender waits for its end.
struct Question {
  int number = 0;
  Answer answer;
  std::uint64_t first_order = 0;  ///< Those that it has given the simulation are from this one,
  std::uint64_t end_order = 0;    ///< up to this one.
  bool awaits_task = false;       ///< As opening a link does, for the way to its generation.
};

std::optional<Session> session;
Framer framer;
std::list<Question> questions;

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
    const Answer answer = std::make_shared<Json>();
    const std::uint64_t first = session->controller.orders_given() + 1;
    carry_out(*session, order, answer);
    if (question != 0)
      questions.push_back(
          {question, answer, first, session->controller.orders_given() + 1, order.at("order") == "open"});
  });
  wake();
}

/// Takes in the simulation's news, and answers the questions that are done.
WARLIFE_FOR_HOST(receive) void receive() {
  if (!session) return;
  attempt(0, [] { session->controller.receive(); });
  std::erase_if(questions, [&report = session->controller.report()](const Question& question) {
    if (report.orders_done + 1 < question.end_order) return false;
    const auto failure = report.failures.lower_bound(question.first_order);
    const bool has_failed = failure != report.failures.end() && failure->first < question.end_order;
    if (!has_failed && question.awaits_task && report.task) return false;
    post({{"answer", question.number}, has_failed ? Json{"error", failure->second} : Json{"value", *question.answer}});
    return true;
  });
}

WARLIFE_FOR_HOST(make_frame) void make_frame() {
  if (session) attempt(0, [] { post({{"frame", framer.next(*session)}}); });
}

}  // namespace warlife::browser
