// The rows of the panel that are for a live run.
#include <algorithm>

#include "ui/panel.hpp"

namespace fuzzysim::player {
namespace {

constexpr std::size_t tool_columns = 4;
constexpr std::size_t tools_a_page = 3 * tool_columns;

std::string_view how_to_use(Tool::Use use) {
  switch (use) {
    case Tool::Use::thrown: return "Throw it where it is to act";
    case Tool::Use::placed: return "Choose a place for it";
    case Tool::Use::pointed: return "Choose what to use it on";
    default: return "Hold someone to carry them, and let go in a swing to throw them";
  }
}

}  // namespace

ShortText refusal_text(const Verdict& verdict, const Toolbox& toolbox) {
  const Tool& tool = toolbox.tools[verdict.deed.tool];
  std::string_view fault = tool.use == Tool::Use::placed ? "it does not fit here" : "not allowed";
  if (!verdict.has_target) fault = "there is nothing to use it on";
  if (!verdict.lacking) return ShortText("{}: {}", tool.label, fault);
  return ShortText("{}: {}{}not enough {}", tool.label, verdict.is_allowed ? "" : fault,
                   verdict.is_allowed ? "" : ", and ", toolbox.purses[*verdict.lacking]);
}

void Panel::add_takeover(Frame& frame) {
  Clock& clock = frame.viewing.clock;
  Box row = frame.row(32, 6);
  if (button(frame, cut_from(row, 108), clock.is_live ? "End play" : "Take over", clock.is_live)) {
    clock.is_live = !clock.is_live;
    clock.is_playing = clock.is_live;
  }
  cut_from(row, 2);
  const std::optional<LiveShowing>& live = frame.showing.live;
  if (!live || !clock.is_live) {
    return frame.canvas.text(row, "Go on live from this moment, in a new recording",
                             {14, ink::faint});
  }
  add_purses(frame, row);
  add_tools(frame);
  add_price(frame);
  add_advice(frame);
  add_options(frame);
}

void Panel::add_purses(Frame& frame, Box row) {
  const LiveShowing& live = *frame.showing.live;
  const float left = row.low.x;
  for (std::size_t i = 0; i < live.toolbox->purses.size(); ++i) {
    const std::string& name = live.toolbox->purses[i];
    const ShortText amount("{:.0f}", std::floor(live.funds->amounts[i]));
    const float of_name = std::min(frame.canvas.width_of(name, 14), 200.0F) + 1;
    const float of_amount = std::max(frame.canvas.width_of(amount.view(), 17), 44.0F) + 6;
    if (of_name + of_amount > row.size().x) {
      row = frame.row(24, 0);
      row.low.x = left;
    }
    frame.canvas.text(cut_from(row, of_name), name, {14, ink::faint});
    frame.canvas.text(cut_from(row, of_amount), amount.view());
  }
}

void Panel::add_tools(Frame& frame) {
  const std::vector<Tool>& tools = frame.showing.live->toolbox->tools;
  const auto is_listed = [](const Tool& tool) { return tool.use != Tool::Use::let_go; };
  const auto count = static_cast<std::size_t>(std::count_if(tools.begin(), tools.end(), is_listed));
  const bool has_pages = count > tools_a_page;
  if (first_tool_ >= count) first_tool_ = 0;
  const std::size_t first = first_tool_;
  const std::size_t shown = has_pages ? tools_a_page - 1 : count;
  std::array<Box, tools_a_page / tool_columns> rows;
  for (std::size_t row = (shown + tool_columns - 1) / tool_columns; row > 0; --row)
    rows[row - 1] = frame.row(42, 6);
  const auto box_at = [&](std::size_t place) {
    return column_of(rows[place / tool_columns], place % tool_columns, tool_columns);
  };
  if (has_pages && button(frame, box_at(shown), "More\u2026")) first_tool_ += shown;

  Viewing& viewing = frame.viewing;
  for (std::size_t i = 0, listed = 0; i < tools.size(); ++i) {
    if (!is_listed(tools[i]) || listed++ < first || listed > first + shown) continue;
    const bool is_held = viewing.tool == i;
    if (!buttons_.add(
            frame.canvas, box_at(listed - 1 - first),
            {tools[i].label, is_held, tools[i].price, !frame.showing.live->funds->suffice[i]}))
      continue;
    viewing.tool = is_held ? std::nullopt : std::optional(i);
    viewing.options = tools[i].usual_options();
  }
}

void Panel::add_price(Frame& frame) {
  if (!frame.viewing.tool) return;
  const std::string& price = frame.showing.live->toolbox->tools[*frame.viewing.tool].price;
  const float on_button = column_of({{}, {inner_width, 0}}, 0, tool_columns).size().x;
  if (frame.canvas.width_of(price, Buttons::note_size) <= on_button) return;
  Box row = frame.row(20, 6);
  frame.canvas.text(cut_from(row, 42), "Costs", {14, ink::faint});
  frame.canvas.text(row, price, {14});
}

void Panel::add_advice(Frame& frame) {
  const Toolbox& toolbox = *frame.showing.live->toolbox;
  const Viewing& viewing = frame.viewing;
  const Box row = frame.row(20, 6);
  if (viewing.verdict && !viewing.verdict->is_good())
    return frame.canvas.text(row, refusal_text(*viewing.verdict, toolbox).view(), {15, ink::alarm});
  const TextStyle style{14, ink::faint};
  if (viewing.tool) {
    const Tool& tool = toolbox.tools[*viewing.tool];
    const std::string_view how = how_to_use(tool.use);
    return frame.canvas.text(
        row, tool.about.empty() ? how : ShortText("{}: {}", how, tool.about).view(), style);
  }
  const auto is_grab = [](const Tool& tool) { return tool.use == Tool::Use::grab; };
  if (std::any_of(toolbox.tools.begin(), toolbox.tools.end(), is_grab))
    return frame.canvas.text(row, how_to_use(Tool::Use::grab), style);
  frame.canvas.text(row, toolbox.tools.empty() ? "This spec has no powers" : "Choose a power",
                    style);
}

void Panel::add_options(Frame& frame) {
  Viewing& viewing = frame.viewing;
  if (!viewing.tool) return;
  const std::vector<Tool::Choice>& choices =
      frame.showing.live->toolbox->tools[*viewing.tool].choices;
  for (std::size_t c = choices.size(); c-- > 0;) {
    const std::vector<std::string>& options = choices[c].options;
    for (std::size_t line = (options.size() + tool_columns - 1) / tool_columns; line-- > 0;) {
      Box row = frame.row(32, 6);
      frame.canvas.text(cut_from(row, 108), line == 0 ? choices[c].name : std::string_view(),
                        {14, ink::faint});
      for (std::size_t i = line * tool_columns;
           i < std::min(options.size(), (line + 1) * tool_columns); ++i) {
        if (button(frame, column_of(row, i % tool_columns, tool_columns), options[i],
                   viewing.options[c] == i))
          viewing.options[c] = static_cast<std::uint8_t>(i);
      }
    }
  }
}

}  // namespace fuzzysim::player
