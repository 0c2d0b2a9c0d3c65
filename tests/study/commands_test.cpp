#include "study/explanation.hpp"
#include "study/live_run.hpp"
#include "study/verify.hpp"
#include "support/catch.hpp"
#include "support/errors.hpp"
#include "support/recipes.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

using trace::Command;
using trace::Value;

const std::string flock = R"(
run: {duration: 200s}
world: {vars: {mana: 50}}
agents:
  sheep:
    altitude: 0
    vars: {wool: 0, coat: {one_of: [white, black, grey]}, friend: {refers_to: sheep}, home: [0, 0]}
    goals: {roam: {priority: 1}}
    actions: {roam: {satisfies: roam, do: {walk_to: random_point(20)}}}
powers:
  bless:
    inputs: {amount: {start: 1, range: [0, 4]}}
    when: target.x > 10
    cost: {mana: 10 * amount}
    do: {each: sheep, within: 500, around: target, does: {set: {wool: wool + amount}}}
  dress:
    targets: sheep
    inputs:
      colour: {one_of: [white, black, grey]}
      mate: {refers_to: sheep, start: none}
      spot: [1, 2]
    do: {each: target, does: {set: {coat: colour, friend: mate, home: spot}}}
  breed:
    cost: {mana: 5}
    do: {spawn: {kind: sheep, at: target, within: 9}}
spawn: {kind: sheep, count: 3}
)";

Command blessing(float amount, float x = 20) {
  return {0, "bless", Value::of_place({x, 20}), {{"amount", Value::of_number(amount)}}};
}

/// Takes a recording over, and gives each command at its tick.
record::Recording played(record::Recording& past, Tick from, const std::vector<Command>& commands,
                         Tick end) {
  os::MemorySink sink;
  trace::Labels labels;
  study::LiveRun run(past, from, labels, [&]() -> os::Sink& { return sink; }, {});
  REQUIRE(run.tick() == from);
  while (run.tick() < end) {
    run.step();
    for (const Command& command : commands) {
      if (command.tick == run.tick()) run.playback().obey(command);
    }
    if (run.tick() % 97 == 0) run.flush();
  }
  run.finish();
  return {std::make_unique<os::MemoryStore>(std::move(sink.bytes)), "play.fzr"};
}

std::uint64_t hash_at(const study::Recipe& recipe, Tick tick) {
  trace::Labels labels;
  study::Playback playback(recipe, {}, labels);
  playback.run_to(tick, {});
  return playback.simulation().hash();
}

std::vector<Command> random_commands(std::uint64_t seed, Tick first, Tick last) {
  const auto draw = [&](std::uint64_t below) { return (seed = hash_pair(seed, 1)) % below; };
  const auto place = [&] {
    return Value::of_place({static_cast<float>(draw(110'000)) / 997, static_cast<float>(draw(99))});
  };
  std::vector<Command> commands;
  for (Tick tick = first; tick <= last; tick += static_cast<Tick>(draw(3) * 40)) {
    const std::array<Command, 3> choices = {
        Command{tick,
                "bless",
                place(),
                {{"amount", Value::of_number(static_cast<float>(draw(9)) / 31)}}},
        Command{tick, "breed", draw(2) == 0 ? place() : Value::of_entity(1 + draw(9))},
        Command{tick,
                "dress",
                Value::of_entity(1 + draw(6)),
                {{"colour", Value::of_label("grey")},
                 {"mate", Value::of_entity(1 + draw(9))},
                 {"spot", place()}}}};
    commands.push_back(choices[draw(3)]);
  }
  return commands;
}

TEST_CASE("a command names its target by id, and comes after the other events of its tick") {
  Scenario run(flock + R"(events:
  - {at: 1s, command: dress, target: 4, with: {colour: grey, mate: 2}}
  - {at: 1s, command: bless, target: [20, 20], with: {amount: 2}}
  - {at: 1s, spawn: sheep}
  - {at: 2s, command: bless, target: [20, 20], with: {amount: 4}}
  - {at: 2s, command: dress, target: 99, with: {colour: black}}
)");
  run.run(20);
  CHECK(run.value(4, "wool") == 2);
  CHECK(run.model().label(model::decode<model::LabelId>(run.value(4, "coat"))) == "grey");
  CHECK(run.value(4, "friend") == model::encode(run.state().handle(run.find(2))));
  CHECK(run.value(4, "home.y") == 2);
  CHECK(run.story(0, {"cast", "refuse", "fail"}) ==
        "10 cast dress, 10 cast bless, 20 refuse bless, 20 fail too_little, 20 refuse dress, "
        "20 fail no_target");
}

TEST_CASE("a command that is written wrongly is an error at its place") {
  const auto [event, message] = GENERATE(table<std::string, std::string>(
      {{"at: 1s, command: bles, target: [1, 1]", "no power 'bles'"},
       {"command: bless, target: [1, 1]", "needs 'at'"},
       {"at: 1s, every: 1s, command: bless, target: [1, 1]", "a command has no 'every'"},
       {"at: 1s, command: bless", "needs a 'target'"},
       {"at: 1s, command: bless, target: nearest(sheep)", "known before the run"},
       {"at: 1s, command: bless, target: [1, 1], with: {amount: 5}", "from 0 to 4"},
       {"at: 1s, command: bless, target: [1, 1], with: {amont: 1}", "no input 'amont'"},
       {"at: 1s, command: dress, target: [1, 1], with: {colour: grey}", "expected an id"},
       {"at: 1s, command: dress, target: 1.5, with: {colour: grey}", "a whole number"},
       {"at: 1s, command: dress, target: 1, with: {colour: gray}", "'grey'"},
       {"at: 1s, command: dress, target: 1", "needs its input 'colour'"}}));
  const std::string error =
      error_of([&, written = event] { model_of(flock + "events: {" + written + "}"); });
  CAPTURE(error);
  CHECK(error.starts_with("test.yaml:28:"));
  CHECK(error.find(message) != std::string::npos);
}

TEST_CASE("an appraisal says what a command would come to, and changes nothing") {
  const model::Model model = model_of(flock);
  sim::Simulation run(model, Seed{1});
  CHECK_FALSE(run.obey(blessing(3)));
  const std::uint64_t before = run.hash();
  CHECK(run.appraise(blessing(2)).is_allowed);
  CHECK(run.appraise(blessing(2)).lacking == model::LabelId::none);
  CHECK(model.label(run.appraise(blessing(2.1F)).lacking) == "mana");
  CHECK_FALSE(run.appraise(blessing(1, 5)).is_allowed);
  CHECK_FALSE(run.appraise(blessing(1, 500)).has_target);
  CHECK(error_of([&] { run.obey({0, "curse"}); }).starts_with("no power 'curse'"));
  CHECK(error_of([&] {
          run.obey({0, "dress", Value::of_entity(1)});
        }).ends_with("white, black, grey"));
  CHECK(run.hash() == before);
  CHECK(run.obey(blessing(2.1F)) == "too_little");
  CHECK(run.obey(blessing(1, 5)) == "not_allowed");
}

TEST_CASE("a play, its recording, and its commands as events all come to one state") {
  const auto seed = GENERATE(range(std::uint64_t{0}, std::uint64_t{6}));
  const Tick from = std::array<Tick, 6>{0, 1, 599, 600, 601, 1333}[seed];
  record::Recording past = recording_of(recipe_of(flock));
  const std::vector<Command> first = random_commands(seed, from + 1, 1500);
  record::Recording once = played(past, from, first, 1500);
  CHECK(once.commands() == first);

  // It is wound back, and taken over again beyond the end of the first recording.
  const std::vector<Command> second = random_commands(seed + 9, 1401, 2105);
  record::Recording twice = played(once, 1400, second, 2105);
  std::vector<Command> all = first;
  std::erase_if(all, [](const Command& command) { return command.tick > 1400; });
  all.insert(all.end(), second.begin(), second.end());
  REQUIRE(twice.commands() == all);
  CHECK(twice.header().duration == 2105);
  CHECK_FALSE(study::verify(twice, {}).mismatch);

  std::string events = "events:\n";
  for (const Command& command : all) events += "  - " + trace::event_text(command, {}) + "\n";
  const study::Recipe recorded(twice);
  CHECK(hash_at(recipe_of(flock + events), 2105) == hash_at(recorded, 2105));
  CHECK(hash_at(recipe_of(flock), 2105) != hash_at(recorded, 2105));
  CHECK(recorded.departs_from(study::Recipe(past)) == from + 1);
  CHECK_FALSE(study::explain(twice, 1, 2000, {}).summary.empty());
}

TEST_CASE("a branch keeps the commands up to it, and can bring its own") {
  record::Recording past = recording_of(recipe_of(flock));
  const auto at = [](Tick tick) {
    Command command = blessing(1);
    command.tick = tick;
    return command;
  };
  record::Recording play = played(past, 5, {at(10), at(20), at(30)}, 40);
  const auto with_event = [&](Tick tick) {
    const std::string text = "fuzzysim: 1\nevents: " + trace::event_text(at(tick), {});
    return study::Recipe(play).branch(20, {{}, {{"more.yaml", text}}});
  };
  CHECK(with_event(20).commands().size() == 2);
  record::Recording same = played(past, 5, {at(10), at(20), at(20)}, 40);
  CHECK(hash_at(with_event(20), 40) == hash_at(study::Recipe(same), 40));
  CHECK(error_of([&] { with_event(19); }).find("before the branch") != std::string::npos);
}

TEST_CASE("the commands of a recording outlast damage to one of their two copies") {
  record::Recording past = recording_of(recipe_of(flock));
  const std::vector<Command> commands = random_commands(1, 1, 50);
  record::Recording play = played(past, 0, commands, 50);
  std::string bytes = record::file_start();
  std::vector<std::size_t> copies;
  for (const record::Chunk& chunk : play.chunks()) {
    bytes += record::head_of(chunk) + *play.stored(chunk);
    if (chunk.content == record::Content::commands) copies.push_back(bytes.size() - 1);
  }
  REQUIRE(copies.size() == 2);
  const auto read = [&] {
    return record::Recording(std::make_unique<os::MemoryStore>(bytes), "cut.fzr").commands();
  };
  bytes[copies[0]] ^= 1;
  CHECK(read() == commands);
  bytes[copies[1]] ^= 1;
  CHECK(error_of(read).find("the commands from tick 1 (0.1s) are damaged") != std::string::npos);
}

TEST_CASE("a command that makes the run fail is kept, but not by a play that goes on before it") {
  // At 600 a stretch has just ended, with a snapshot.
  const Tick last = GENERATE(Tick{7}, Tick{600});
  record::Recording past = recording_of(recipe_of(R"(
run: {duration: 1s}
world: {vars: {hay: 0}}
powers: {idle: {do: {set: {hay: 0}}}, boom: {do: {set: {hay: 1 / hay}}}}
)"));
  const Value place = Value::of_place({1, 1});
  const std::vector<Command> commands = {
      {last, "idle", place}, {last + 1, "idle", place}, {last + 1, "boom", place}};
  os::MemorySink sink;
  trace::Labels labels;
  study::LiveRun run(past, 0, labels, [&]() -> os::Sink& { return sink; }, {});
  const std::string error = error_of([&] {
    for (const Command& command : commands) {
      while (run.tick() < command.tick) run.step();
      run.playback().obey(command);
    }
  });
  run.fail(error);

  record::Recording play(std::make_unique<os::MemoryStore>(std::move(sink.bytes)), "play.fzr");
  CHECK(play.ending().tick == last);
  CHECK(play.commands() == commands);
  CHECK_FALSE(study::verify(play, {}).mismatch);
  CHECK(error_of([&] { hash_at(study::Recipe(play), last + 1); }) == error);
  CHECK(played(play, last, {}, last + 5).commands().size() == 1);
}

}  // namespace
}  // namespace fuzzysim::test
