#include "controls/controls.hpp"
#include "controls/flight.hpp"
#include "insight/powers.hpp"
#include "insight/takeover.hpp"
#include "player/viewer.hpp"
#include "support/catch.hpp"
#include "support/recipes.hpp"

namespace fuzzysim::test {
namespace {

/// One who plays, and waits in each frame for the simulation.
class God : public Viewer {
 public:
  explicit God(player::PlayFiles files = {})
      : Viewer(player::simulating_takeover(std::move(files))) {
    playing.seek(40);
    settle(1);
  }

  void settle(int count) {
    for (int i = 0; i < count; ++i) {
      playing.wait();
      playing.update(0.02, input);
      strongest = std::max(strongest, playing.pulses()[HeadsetInput::right]);
    }
  }
  void click() {
    for (const float trigger : {0.0F, 1.0F, 0.0F}) {
      right.trigger = trigger;
      settle(2);
    }
  }
  void choose(const char* button) {
    const std::vector<float> place = status("buttons").at(button);
    point_at({place[0], place[1], place[2]});
    click();
  }
  void aim_at(vec2 place) {
    point_at(placement().to_room(playing.picture().land->on_ground(place)));
    settle(2);
  }
  record::Recording saved(const std::string& name) const {
    return record::Recording(village.path().replace_filename(name));
  }
  std::vector<trace::Command> commands() {
    playing.end_play();
    return saved("village-play-1.fzr").commands();
  }

  float strongest = 0;
};

TEST_CASE("a spell waits in the hand, through lost tracking too, and acts only when it lands") {
  God god;
  god.choose("Take over");
  god.choose("water");
  god.aim_at({50, 40});
  god.right.trigger = 1;
  god.settle(100);
  god.right.is_tracked = false;
  god.settle(2);
  god.right.is_tracked = true;
  god.right.trigger = 0;
  god.settle(50);
  CHECK(god.status("play")["outcomes"] == 0);
  CHECK(god.playing.picture()[player::Shape::orb].items().size() == 1);

  god.click();
  const double thrown_at = god.status("time");
  god.strongest = 0;
  god.settle(25);
  CHECK(god.strongest == 0);
  god.settle(25);
  CHECK(god.strongest == 1);
  const std::vector<trace::Command> commands = god.commands();
  REQUIRE(commands.size() == 1);
  CHECK(commands[0].power == "water");
  CHECK(length(commands[0].target.place - Point{50, 40}) < 0.1F);
  CHECK(std::abs(commands[0].tick / 10.0 - thrown_at - 0.8) < 0.2);
}

TEST_CASE("a swing throws a spell as far as a ball would go in the room") {
  God god;
  god.choose("Take over");
  god.choose("fire");
  god.right.aim.position = god.placement().to_room({40, 5, 0}) + vec3(0, 0.3F, 0.3F);
  god.right.aim.orientation = {1, 0, 0, 0};
  god.right.trigger = 1;
  const vec3 velocity(0, 0, -1.5F);
  for (int frame = 0; frame <= 10; ++frame) {
    god.right.aim.position += 0.02F * velocity;
    god.right.trigger = frame < 10 ? 1 : 0;
    god.settle(1);
  }
  god.settle(30);
  const vec3 from = god.right.aim.position + vec3(0, 0.03F, -0.01F);
  const player::Placement placement = god.placement();
  const auto land = god.playing.picture().land;
  const std::vector<trace::Command> commands = god.commands();
  REQUIRE(commands.size() == 1);
  const Point place = commands[0].target.place;
  const vec3 way = placement.to_room(land->on_ground({place.x, place.y})) - from;
  const float strength = 1 + 1.5F * std::sqrt(placement.scale);
  CHECK(std::abs(way.x) < 1e-3F);
  CHECK(std::abs(way.z - strength * velocity.z * std::sqrt(-2 * way.y / 9.81F)) < 2e-3F);
}

TEST_CASE("a spell that misses the map does nothing") {
  const player::Landscape land({10, 10}, {{10, 10, 1}});
  CHECK_FALSE(player::Flight::hurl({5, 5, 5}, {9, 0, 0}, 10, land).landing);
  const auto landing = player::Flight::hurl({5, 5, 5}, {4, 0, 0}, 10, land).landing;
  REQUIRE(landing);
  CHECK(glm::distance(*landing, vec2(9, 5)) < 0.01F);
}

TEST_CASE("a deed in a paused play takes one tick, and a refused one is told apart") {
  God god;
  god.choose("Take over");
  god.choose("Pause");
  god.choose("build storehouse");
  god.aim_at({50, 40});
  CHECK(god.status("play")["verdict"].get<std::string>().ends_with("not enough wood"));
  const double before = god.status("time");
  god.strongest = 0;
  god.click();
  CHECK(god.strongest == 0.2F);
  CHECK(std::abs(god.status("time").get<double>() - before - 0.1) < 1e-9);
}

TEST_CASE("going back ends a play, and taking over again starts another file") {
  God god;
  const std::string original = os::read_file(god.village.path(), 1 << 30);
  god.choose("Take over");
  god.choose("water");
  god.aim_at({50, 40});
  god.click();
  god.settle(100);
  god.playing.seek(40.5);
  god.settle(2);
  CHECK(god.status("play").is_null());
  CHECK(god.playing.name() == "village-play-1.fzr");
  const std::string first = os::read_file(god.saved("village-play-1.fzr").name(), 1 << 30);

  god.choose("Take over");
  god.settle(100);
  god.choose("End play");
  CHECK(god.playing.name() == "village-play-2.fzr");
  CHECK(god.saved("village-play-1.fzr").commands().size() == 1);
  CHECK(god.saved("village-play-2.fzr").commands().empty());
  CHECK(os::read_file(god.saved("village-play-1.fzr").name(), 1 << 30) == first);
  CHECK(os::read_file(god.village.path(), 1 << 30) == original);
}

TEST_CASE("a play that cannot be saved does not start, and the replay goes on") {
  const TemporaryFolder folder;
  God god({.first = folder / "missing/mine.fzr", .advice = "; try elsewhere"});
  god.choose("Take over");
  CHECK(god.playing.trouble().find("cannot write") != std::string::npos);
  CHECK(god.status("play").is_null());
  const double before = god.status("time");
  god.settle(5);
  CHECK(god.status("time") > before);
  CHECK(god.playing.name() == "village.fzr");
  CHECK(god.playing.trouble().ends_with("; try elsewhere"));

  god.playing.open(god.village.path());
  god.settle(2);
  CHECK(god.playing.trouble().empty());
  os::make_folder(folder / "missing");
  god.choose("Take over");
  god.choose("End play");
  CHECK(god.playing.name() == "mine.fzr");
}

TEST_CASE("deeds that come faster than ticks share one, and do not leave the view behind") {
  const RecordedVillage village;
  const std::unique_ptr<player::Play> play = player::simulating_takeover({})(village.path(), 40);
  play->keep_ahead(0.01);
  const auto front = [&](double on_view) {
    play->at(on_view, 0);
    play->wait([] {});
    return play->at(on_view, 0).live->front;
  };
  for (int i = 0; i < 10; ++i) {
    CHECK(front(40) < 40.25);
    play->act({});
  }
  CHECK(front(40.2) < 40.35);
  play->act({});
  const std::vector<trace::Command> commands = record::Recording(play->finish().file).commands();
  REQUIRE(commands.size() == 11);
  CHECK(commands[1].tick == commands[9].tick);
  CHECK(commands[10].tick == commands[9].tick + 1);
}

TEST_CASE("each kind is let go with one power, and any other throw is pointed") {
  const study::Recipe recipe = recipe_of(R"(
agents: {sheep: {altitude: 0}, goat: {altitude: 0}}
powers:
  lift: {targets: [sheep, goat], do: {grab: target}}
  put_down: {targets: [sheep, goat], do: {throw: target}}
  toss: {targets: sheep, when: not target.held, do: {throw: target, velocity: [3, 0], up: 8}}
  fling: {targets: sheep, inputs: {swing: [0, 0]}, do: {throw: target, velocity: swing}}
)");
  using Use = player::Tool::Use;
  const player::Toolbox toolbox = *player::Powers(recipe.model()).toolbox();
  CHECK(toolbox.find(Use::let_go, 0) == 3U);
  CHECK(toolbox.find(Use::let_go, 1) == 1U);
  CHECK(toolbox.find(Use::pointed, 0) == 2U);
}

TEST_CASE("a file that holds a viewer's commands is not written over") {
  const RecordedVillage village;
  const TemporaryFolder folder;
  const auto play_once = [&](bool acts) {
    const auto play =
        player::simulating_takeover({.first = folder / "mine.fzr"})(village.path(), 0);
    play->wait([] {});
    if (acts) play->act({});
    return play->finish();
  };
  CHECK(play_once(false).file == folder / "mine.fzr");
  CHECK(play_once(true).spared.empty());
  const player::Play::Saved saved = play_once(false);
  CHECK(saved.file == folder / "mine-play-1.fzr");
  CHECK(saved.spared == folder / "mine.fzr");
  CHECK(record::Recording(folder / "mine.fzr").commands().size() == 1);
}

TEST_CASE("the panel shows every store, and all of a long price") {
  God god;
  const auto letters_with = [&](const std::string& last) {
    const std::string stores =
        "{iron: 1, gold: 1, wool: 1, clay: 1, bread: 1, salt: 1, " + last + ": 1}";
    const std::filesystem::path path = god.village.path().replace_filename("rich.fzr");
    std::ofstream(path, std::ios::binary) << study::record_whole(
        recipe_of("run: {duration: 5s}\nworld: {vars: " + stores +
                  "}\npowers: {buy: {cost: " + stores + ", do: {set: {iron: 0}}}}"),
        {});
    god.playing.open(path);
    god.settle(2);
    god.choose("Take over");
    god.choose("buy");
    return god.playing.picture().sheets[player::Sheets::panel].quads.items().size();
  };
  const std::size_t with_tin = letters_with("tin");
  // Once among the stores, and once in the price.
  CHECK(letters_with("tinsel") == with_tin + 3 + 3);
}

}  // namespace
}  // namespace fuzzysim::test
