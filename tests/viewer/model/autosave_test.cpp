// Unsaved work, from one viewer to the next.

#include "viewer/model/autosave.hpp"

#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "support/controlling.hpp"
#include "viewer/model/edit/war_designs.hpp"

namespace warlife::test {
namespace {

using namespace viewer;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Autosaves : public testing::Test {
 protected:
  /// A viewer. Its end leaves unsaved work behind, as a signal does.
  struct Session : Controlled {
    explicit Session(const Folder& home, EngineKind kind = EngineKind::cpu) : Controlled(home / "config", kind) {}

    void paint(Point corner) {
      Edit edit{{}, "Place"};
      edit.event.patterns = {{cells_of({".AA", "AA.", ".A."}), corner}};
      world.edit(edit);
      settle();
    }

    void run(std::int64_t generations) {
      world.fast_forward(generations);
      settle();
    }

    void recover_newest() {
      open(soup(rules_of({"B3/S23"}), {8, 8}));
      world.recover(world.leftovers().at(0));
      settle();
    }

    /// All that a person could tell two worlds apart by. The world is saved for that, so it then counts as saved.
    std::string state() {
      world.save(Saving::world, folder / "state.wol");
      settle();
      const World saved(load_scenario(folder / "state.wol"));
      return saved.digest() + scenario_text(saved, saved.rules(), saved.events()) +
             testing::PrintToString(rows_of(saved.history())) + world.report().undo_name + world.report().redo_name;
    }
  };

  static Scenario with_events() {
    return parse_scenario(R"(size = [70, 40]
      faction = [{name = "Red", rule = "B34/S23"}, {name = "Blue", spontaneous = 300}]
      start = {fill = 0.4, layout = "territories", pattern = {cells = "3o!", at = [1, 1]}}
      event = [{generation = 0, ties = "majority"}, {generation = 20, allies = [["Red", "Blue"]]},
               {generation = 60, add = "Jade", pattern = {cells = "3o!"}}, {generation = 900, faction = "Blue", rule = "B2/S"}])",
                          {"events", std::nullopt});
  }

  /// Leaves a branch that was undone, a rename that a coming event follows, and a future that has been gone back from.
  static void edit_in_every_way(Session& session) {
    Controller& world = session.world;
    session.paint({10, 10});
    session.run(30);
    session.paint({20, 10});
    world.undo();
    Edit joining{joining_event(world.rules()), "Add faction"};
    joining.event.faction = "Faction 3";
    for (Event::Treaty& treaty : joining.event.treaties) treaty.second = joining.event.faction;
    world.edit(joining);
    world.choose_faction(world.rules().size());
    Edit rename{{}, "Name"};
    rename.event.faction = "Blue";
    rename.event.name = "Teal";
    world.edit(rename);
    session.run(50);
    Edit refill{{}, "Randomise"};
    refill.event.fill = Fill{0.3, Layout::mixed};
    refill.event.seed = 7;
    world.edit(refill);
    session.run(20);
    world.go_to_generation(70);
    session.settle();
  }

  std::vector<Leftover> leftovers() const { return find_leftovers(home / "config/unsaved"); }
  std::string journal_name() const { return "config/unsaved/" + leftovers().at(0).file.filename().string(); }

  Folder home;
};

TEST_F(Autosaves, BringBackTheWorldItsUndoStepsAndItsFuture) {
  World earlier(with_events());
  earlier.advance(5);
  Scenario unbounded = scenario_of(rules_of({"B3/S23"}), {64, 64}, {".AA", "AA.", ".A."}, {-500, -9});
  unbounded.edges = Edges::unbounded;
  unbounded.rules.faction(1).name = "Blue";
  save(earlier, home / "bounded.wol");
  save(World(unbounded), home / "unbounded.wol");
  for (const Scenario& start :
       {with_events(), unbounded, load_scenario(home / "bounded.wol"), load_scenario(home / "unbounded.wol")}) {
    const Folder elsewhere;
    Session unbroken(elsewhere);
    unbroken.open(start);
    edit_in_every_way(unbroken);
    {
      Session lost(home);
      lost.open(start);
      edit_in_every_way(lost);
    }
    ASSERT_THAT(leftovers(), SizeIs(1));
    EXPECT_EQ(leftovers()[0].summary.generation, 70);
    Session next(home);
    next.recover_newest();
    EXPECT_TRUE(next.world.has_unsaved_edits());
    EXPECT_EQ(next.state(), unbroken.state());
    for (Session* session : {&next, &unbroken}) session->world.go_to_generation(95);
    EXPECT_EQ(next.state(), unbroken.state());
    for (int steps = 0; steps < 9; ++steps) {
      for (Session* session : {&next, &unbroken}) session->world.undo();
      EXPECT_EQ(next.state(), unbroken.state());
    }
    next.world.close();
    unbroken.world.close();
  }
}

TEST_F(Autosaves, NeedNotTheFileThatWasOpenedAndGoOnAfterARecoveryAndAResizing) {
  World expected(soup(rules_of({"B3/S23"}), {40, 40}));
  save(expected, home / "start.wol");
  {
    Session first(home);
    first.open(load_scenario(home / "start.wol"));
    first.paint({1, 1});
  }
  home.write("start.wol", "something else");
  {
    Session second(home);
    second.recover_newest();
    second.run(3);
  }
  {
    Session third(home);
    third.recover_newest();
    third.world.resize({40, 40}, Edges::dead);
    third.settle();
  }
  ASSERT_THAT(leftovers(), SizeIs(1));
  Session last(home);
  last.recover_newest();
  Event painting;
  painting.patterns = {{cells_of({".AA", "AA.", ".A."}), {1, 1}}};
  expected.apply(painting);
  expected.advance(3);
  EXPECT_EQ(last.world.report().edges, Edges::dead);
  EXPECT_EQ(last.cells(), all_cells(expected));
}

TEST_F(Autosaves, LeaveNothingAfterASaveAnUndoAnotherWorldOrAQuit) {
  const std::vector<std::function<void(Session&)>> endings = {
      [](Session& session) { session.cells(); }, [](Session& session) { session.world.undo(); },
      [](Session& session) { session.open(with_events()); }, [](Session& session) { session.world.close(); }};
  for (const auto& end : endings) {
    {
      Session session(home);
      session.open(with_events());
      session.paint({1, 1});
      const auto has_journal = [&] { return exists(home / "config/unsaved") && !is_empty(home / "config/unsaved"); };
      for (int tries = 0; tries < 6000 && !has_journal(); ++tries) std::this_thread::sleep_for(Seconds(0.01));
      ASSERT_TRUE(has_journal());
      end(session);
    }
    EXPECT_TRUE(std::filesystem::is_empty(home / "config/unsaved"));
  }
}

TEST_F(Autosaves, OfARunningViewerAreNotOfferedAndCannotBeTaken) {
  for (const int generations : {1, 2}) {
    Session lost(home);
    lost.open(with_events());
    lost.paint({1, 1});
    lost.run(generations);
  }
  const std::vector<Leftover> offered = leftovers();
  ASSERT_THAT(offered, SizeIs(2));
  {
    Session running(home);
    running.open(with_events());
    running.world.recover(offered[0]);
    running.settle();
    ASSERT_THAT(leftovers(), SizeIs(1));
    EXPECT_EQ(leftovers()[0].file, offered[1].file);
    EXPECT_THAT(refusal([&] { claim(offered[0]); }), HasSubstr("Another window"));
    Session(home).world.close();
  }
  EXPECT_THAT(leftovers(), SizeIs(2));
}

TEST_F(Autosaves, ThatAreCutShortLoseOnlyTheirEnd) {
  {
    Session first(home);
    first.open(scenario_of(rules_of({"B3/S23"}), {40, 40}, {"."}));
    first.paint({1, 1});
  }
  const std::string name = journal_name();
  const std::size_t sound = home.read(name).size();
  {
    Session second(home);
    second.recover_newest();
    second.paint({11, 1});
  }
  const std::string whole = home.read(name);
  const std::size_t edit = whole.rfind("EDIT");
  const std::size_t here = whole.find("HERE", edit);
  for (const std::size_t size : {sound, sound + 1, sound + 12, edit, edit + 13, here, here + 11, here + 50}) {
    for (const std::size_t zeros : {std::size_t{0}, whole.size() - size}) {  // a loss of power leaves zeros
      const Work work = JournalFile(home.write(name, whole.substr(0, size) + std::string(zeros, 0))).read();
      EXPECT_EQ(work.position.now.entry, 0) << size;
    }
  }
  home.write(name, whole.substr(0, edit + 20));
  {
    Session third(home);
    third.recover_newest();
    EXPECT_THAT(third.world.notice.value().text, HasSubstr("may be missing"));
    third.paint({21, 1});
  }
  Session last(home);
  last.recover_newest();
  EXPECT_EQ(last.world.report().populations, Numbers{10});
  EXPECT_EQ(last.cells().get(22, 1), 1);
}

TEST_F(Autosaves, ThatCannotBeReadAreShownAndKept) {
  std::filesystem::create_directories(home / "config/unsaved");
  home.write("config/unsaved/later.journal", std::string("\x89WLJ\r\n\x1a\n\3\0\0\0\0\0\0\0", 16));
  EXPECT_THAT(leftovers().at(0).problem, HasSubstr("newer warlife"));
  EXPECT_THAT(leftovers(), SizeIs(1));
}

TEST_F(Autosaves, ThatCannotBeWrittenSaySoOnceAndCatchUp) {
  home.write("config", "a file in the folder's place");
  {
    Session session(home);
    session.open(with_events());
    session.paint({1, 1});
    session.until([&] { return session.world.notice.has_value(); });
    EXPECT_THAT(session.world.notice->text, HasSubstr("would not survive a crash"));
    session.world.notice.reset();
    session.paint({11, 1});
    EXPECT_FALSE(session.world.notice);
    EXPECT_TRUE(session.world.autosave_problem());
    std::filesystem::remove(home / "config");
  }
  EXPECT_THAT(JournalFile(leftovers().at(0).file).read().position.undo, SizeIs(2));
}

TEST(BackgroundWriter, TriesOnceMoreAtAFlushAJobThatWasFailingMeanwhile) {
  std::binary_semaphore begun(0);
  int tries = 0;
  BackgroundWriter writer([] {});
  const auto job = [&] {
    if (++tries > 1) return;
    begun.release();
    std::this_thread::sleep_for(Seconds(0.05));
    throw RunError("the disk is full");
  };
  writer.post(job, {});
  begun.acquire();
  writer.flush();
  EXPECT_EQ(tries, 2);
  EXPECT_FALSE(writer.problem());
}

TEST_F(Autosaves, AStoppedRecoveryIsFinishedByRedo) {
  const auto go_on = [](double) { return true; };
  Timeline lost(with_events(), on(EngineKind::cpu));
  lost.advance(500, go_on);
  Timeline next(with_events(), on(EngineKind::cpu));
  next.recover(lost.journal(), lost.position(), [](double) { return false; });
  ASSERT_LT(next.world().generation(), 500);
  next.redo(go_on);
  EXPECT_EQ(next.now(), lost.now());
  EXPECT_EQ(next.world().digest(), lost.world().digest());
}

TEST_F(Autosaves, KeepADuelAndItsPlayers) {
  Match match(newcomer_match(), [] {});
  match.play(Point{4, 4});
  Session(home).world.keep_duel(match);
  Session next(home);
  const Match recovered(next.world.recover_duel(leftovers().at(0)), [] {});
  EXPECT_TRUE(recovered.record() == match.record());
  EXPECT_EQ(recovered.players(), match.players());
  EXPECT_TRUE(recovered.has_unsaved_plays());
  next.world.close();
  EXPECT_THAT(leftovers(), IsEmpty());
}

TEST_F(Autosaves, OfVersion2StillOpenAndReplayTheirJumps) {
  std::filesystem::create_directories(home / "config/unsaved");
  std::filesystem::copy_file(WARLIFE_SOURCE "/tests/data/version2.journal", home / "config/unsaved/old.journal");
  Session next(home, EngineKind::automatic);
  next.recover_newest();
  EXPECT_EQ(next.world.report().generation, 600'000'000);
  EXPECT_EQ(next.world.report().populations, Numbers{36 + 600'000'000 / 30 * 5 + 4});
}

TEST_F(Autosaves, OfVersion1StillOpen) {
  std::filesystem::create_directories(home / "config/unsaved");
  std::filesystem::copy_file(WARLIFE_SOURCE "/tests/data/version1.journal", home / "config/unsaved/old.journal");
  World earlier(with_events());
  earlier.advance(5);
  save(earlier, home / "start.wol");
  Session unbroken(home);
  Session next(home);
  next.recover_newest();
  unbroken.open(load_scenario(home / "start.wol"));
  edit_in_every_way(unbroken);
  EXPECT_EQ(next.state(), unbroken.state());
  for (Session* session : {&next, &unbroken}) session->world.go_to_generation(95);
  EXPECT_EQ(next.state(), unbroken.state());
}

}  // namespace
}  // namespace warlife::test
