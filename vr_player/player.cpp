#include "player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "player_parts.hpp"
#include "scene/flames.hpp"
#include "ui/pages.hpp"

namespace fuzzysim::player {

std::vector<std::filesystem::path> recordings_in(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    std::error_code ignored;
    if (ending_of(file->path()) == ".fzr" && file->is_regular_file(ignored))
      found.emplace_back(file->last_write_time(ignored), file->path());
  }
  std::sort(found.rbegin(), found.rend());
  std::vector<fs::path> paths(found.size());
  std::transform(found.begin(), found.end(), paths.begin(),
                 [](const auto& each) { return each.second; });
  return paths;
}

Player::Parts::Parts(const Options& given)
    : programme(given, viewing), animation(given.start), desk(given.camera) {
  picture.atlas = &font.atlas();
}

Surroundings Player::Parts::surroundings() {
  return {showing.stage ? showing.stage->land.get() : nullptr, showing.moment.crowd.get(),
          figures ? &*figures : nullptr, panel, programme.hands()};
}

void Player::Parts::look_from(vec3 place) {
  viewer = place;
  figures.reset();
  const Hands* hands = programme.hands();
  if (showing.moment.crowd) {
    figures.emplace(*showing.moment.crowd, *showing.stage->land, viewing.clock.time, viewer,
                    hands ? hands->carried() : std::nullopt);
  }
}

void Player::Parts::advance(double seconds) {
  programme.follow_wishes();
  Clock& clock = viewing.clock;
  if (programme.can_run() && !panel.is_scrubbing()) {
    // Legs and flames would blur at the speeds that time can run at.
    if (clock.is_playing) animation += seconds * std::min(clock.speed, 1.5);
    const bool was_playing = clock.is_playing;
    clock.advance(seconds);
    viewing.shows_trouble |= was_playing && !clock.is_playing;
  }
  programme.update(seconds);
  look_from(viewer);
}

vec2 Player::Parts::draw_any_notice(Canvas canvas, bool is_flat) const {
  if (viewing.shows_help) return draw_help(canvas, is_flat, viewing.clock.is_live);
  if (!programme.is_open())
    return draw_notice(canvas, "There are no recordings",
                       "Send one with: fuzzysim replay X.fzr --quest");
  if (showing.is_stalled) return draw_notice(canvas, "Waiting", stall_advice);
  if (!programme.play_trouble().empty() && viewing.shows_trouble)
    return draw_notice(canvas, "This cannot go on live", programme.play_trouble());
  if (showing.trouble && (viewing.shows_trouble || !showing.stage))
    return draw_notice(canvas,
                       showing.stage ? "This recording is damaged" : "This cannot be played",
                       *showing.trouble);
  const Playlist& playlist = programme.playlist();
  if (!showing.stage) return draw_notice(canvas, "Opening", playlist.names[playlist.current]);
  const record::Ending& ending = showing.stage->ending;
  if (ending.way == record::Ending::Way::failed && viewing.shows_trouble &&
      viewing.clock.time >= viewing.clock.length) {
    return draw_notice(canvas, "The run failed here",
                       std::string_view(ending.error).substr(0, ending.error.find('\n')));
  }
  return {};
}

vec2 Player::Parts::draw_any_card(Canvas canvas) {
  const Card* card = showing.moment.card.get();
  if (card == nullptr || card->id != viewing.agent) return {};
  Hands* hands = programme.hands();
  const Figure* figure = hands ? showing.moment.crowd->find(card->id) : nullptr;
  std::optional<CardTools> tools;
  if (figure) tools.emplace(CardTools{*showing.live->toolbox, figure->role->number, card_buttons});
  const vec2 size = draw_card(canvas, *card, showing.reasons.get(), showing.stage->header.step,
                              tools ? &*tools : nullptr);
  if (figure && tools->pressed) {
    tools->pressed->place = {vec2(figure->to), 0};
    hands->act(*tools->pressed);
  }
  return size;
}

Sheets Player::Parts::draw_sheets(const Pointers& pointers, bool is_flat) {
  const auto canvas = [&](std::size_t sheet) { return Canvas(picture.sheets[sheet], font); };
  if (Hands* hands = programme.hands()) hands->conclude();
  panel.update(canvas(Sheets::panel), pointers.on_panel, showing, programme.playlist(), is_flat,
               viewing);
  card_buttons.start(pointers.on_card);
  return {draw_any_card(canvas(Sheets::card)), draw_any_notice(canvas(Sheets::notice), is_flat)};
}

void Player::Parts::draw_world(float scale) {
  const Blaze* blaze = showing.moment.blaze.get();
  picture.clear();
  picture.land = showing.stage ? showing.stage->land : nullptr;
  picture.scorch =
      blaze ? std::shared_ptr<const Overlay>(showing.moment.blaze, &blaze->scorch) : nullptr;
  picture.seconds = static_cast<float>(std::fmod(animation, 3600));
  picture.daylight =
      daylight_at(viewing.is_always_day || !showing.stage
                      ? fine_day
                      : TimeOfDay(showing.stage->header, viewing.clock.time).sun_angle);
  if (!picture.land) return;
  const Landscape& land = *picture.land;
  const float span = glm::length(land.size()) + land.highest() - land.lowest();
  picture.furthest = 10 + (glm::distance(viewer, land.middle()) + span) * scale;
  picture.haze = 1 / (900 + 60 * std::abs(viewer.z - land.height(viewer)));
  if (!figures || blaze == nullptr) return;
  draw_blaze(picture, *blaze, land);
  figures->draw(picture);
  if (const Hands* hands = programme.hands()) hands->draw(picture, *figures);
  if (const Figure* chosen = showing.moment.crowd->find(viewing.agent)) {
    figures->draw_ring(picture, *chosen, ink::accent);
    figures->draw_pin(picture, *chosen, ink::accent);
  }
}

Player::Player(const Options& options) : parts_(std::make_unique<Parts>(options)) {}
Player::~Player() = default;

void Player::update(double seconds, const HeadsetInput& input) {
  Parts& parts = *parts_;
  parts.advance(input.has_focus ? seconds : 0);
  const Pointers pointers =
      parts.headset.update(static_cast<float>(seconds), input, parts.surroundings(), parts.viewing);
  const Placement& placement = parts.headset.locomotion().placement();
  parts.look_from(placement.to_world(parts.headset.head().position));
  parts.draw_world(placement.scale);
  const Sheets sheets = parts.draw_sheets(pointers, false);
  parts.headset.arrange(parts.picture, sheets, parts.surroundings(), parts.viewing);
}

void Player::update(double seconds, const DeskInput& input) {
  Parts& parts = *parts_;
  parts.advance(seconds);
  const Pointers pointers =
      parts.desk.update(static_cast<float>(seconds), input, parts.surroundings(), parts.viewing);
  parts.desk.follow(parts.surroundings(), parts.viewing);
  parts.look_from(Placement().to_world(parts.desk.eye().pose.position));
  parts.draw_world(1);
  parts.desk.arrange(parts.picture, parts.draw_sheets(pointers, true), parts.panel);
}

const Picture& Player::picture() const { return parts_->picture; }
Eye Player::desk_eye() const { return parts_->desk.eye(); }
std::array<float, 2> Player::pulses() const { return parts_->headset.pulses(); }
bool Player::has_scene() const { return parts_->figures.has_value(); }
bool Player::has_machine_failed() const { return parts_->programme.has_machine_failed(); }
bool Player::is_live() const { return parts_->viewing.clock.is_live; }
double Player::time() const { return parts_->viewing.clock.time; }

void Player::open(const std::filesystem::path& recording) {
  parts_->figures.reset();
  parts_->programme.open(recording);
}

void Player::seek(double seconds) {
  parts_->viewing.clock.seek(seconds);
  parts_->animation = seconds / std::max(1.0, parts_->viewing.clock.speed / 1.5);
}

void Player::end_play() { parts_->programme.end_play(); }

void Player::wait(const std::function<void()>& poll) {
  parts_->advance(0);
  parts_->programme.wait(poll);
  parts_->advance(0);
}

std::string Player::trouble() const {
  const Showing& showing = parts_->showing;
  if (!parts_->programme.play_trouble().empty()) return parts_->programme.play_trouble();
  if (showing.is_stalled) return std::string(stall_advice);
  if (showing.trouble) return *showing.trouble;
  return showing.stage ? showing.stage->ending.error : std::string();
}

std::string_view Player::name() const {
  const Playlist& playlist = parts_->programme.playlist();
  return parts_->programme.is_open() ? playlist.names[playlist.current] : std::string_view();
}

std::string Player::view_flags() const {
  const Orbit& orbit = parts_->desk.orbit();
  const Viewing& viewing = parts_->viewing;
  const Stage* stage = parts_->showing.stage.get();
  return fmt::format("--at {}s --camera {:.1f},{:.1f},{:.1f},{:.0f},{:.0f}{}{}",
                     stage ? stage->header.step.seconds(stage->tick_at(viewing.clock.time)) : 0,
                     orbit.target.x, orbit.target.y, orbit.distance, orbit.bearing, orbit.dip,
                     viewing.agent != 0 ? fmt::format(" --agent {}", viewing.agent) : "",
                     viewing.is_always_day ? " --daylight" : "");
}

}  // namespace fuzzysim::player
