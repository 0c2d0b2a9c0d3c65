#include "cli/recording_info.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/json_values.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "record/frames.hpp"
#include "study/recipe.hpp"

namespace fuzzysim::cli {
namespace {

constexpr std::array<std::string_view, 4> ending_names = {"complete", "stopped", "failed",
                                                          "unfinished"};

struct TableSize {
  std::uint64_t rows = 0;
  std::uint64_t bytes = 0;
};

TableSize size_of(record::Recording& recording, trace::Table table) {
  TableSize size;
  for (const record::Chunk& chunk : recording.chunks_of(table))
    size.bytes += chunk.end() - chunk.offset;
  trace::Labels labels;
  record::Cursor cursor(recording, table, labels);
  while (const trace::Rows* rows = cursor.next()) size.rows += rows->size();
  return size;
}

TableSize size_of_snapshots(const record::Recording& recording) {
  TableSize size;
  for (const record::Chunk& chunk : recording.chunks()) {
    if (chunk.content == record::Content::snapshot)
      size = {size.rows + 1, size.bytes + chunk.end() - chunk.offset};
  }
  return size;
}

std::optional<std::string> final_hash_of(record::Recording& recording) {
  trace::Labels labels;
  const auto last = record::rows_by(recording, trace::Table::hashes, labels, max_ticks);
  if (!last || last->size() != 1 || last->tick != recording.ending().tick) return std::nullopt;
  return hash_text_of(last->wide(0, 0));
}

std::string bytes_text(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

std::string flags_text(const record::Stage& stage, std::uint64_t seed_before) {
  std::vector<std::string> flags;
  if (stage.seed != seed_before) flags.push_back(fmt::format("--seed {}", stage.seed));
  for (const std::string& assignment : stage.params)
    flags.push_back("--set " + quoted_for_shell(assignment));
  for (const SourceFile& file : stage.events)
    flags.push_back("--events " + quoted_for_shell(file.name));
  return fmt::format("{}", fmt::join(flags, " "));
}

/// None if they are damaged.
std::optional<std::size_t> count_of_commands(record::Recording& recording) {
  try {
    return recording.commands().size();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Whatever it holds, it stays one line of a comment.
std::string yaml_comment(std::string text) {
  for (const std::string_view line_break : {"\u0085", "\u2028", "\u2029"}) {
    for (std::size_t at = 0; (at = text.find(line_break, at)) != std::string::npos;)
      text.erase(at, line_break.size());
  }
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, '?');
  return "# " + text + "\n";
}

bool has_failed(const record::Recording& recording) {
  return recording.ending().way == record::Ending::Way::failed;
}

/// What the command that repeats a recording comes to.
std::string promise_of(record::Recording& recording) {
  if (has_failed(recording)) return "That run failed, and this fails in the same way:";
  const std::optional<std::string> hash = final_hash_of(recording);
  return hash ? fmt::format("This ends with the same hash, {}:", *hash) : "This does it again:";
}

}  // namespace

std::string commands_text(record::Recording& recording) {
  const record::Header& header = recording.header();
  const std::vector<trace::Command> commands = recording.commands();
  const std::vector<record::Stage> stages = recording.origin().stages;
  std::string text = yaml_comment(fmt::format("What the viewer did in {}.", recording.name()));
  const auto time = [&](Tick ticks) { return number_text(header.step.seconds(ticks)) + "s"; };
  // A recording ends before the tick that has failed.
  const Tick end = recording.ending().tick + (has_failed(recording) ? 1 : 0);
  // Only the recording has its branches, and going on from the last repeats the deeds before that.
  const Tick branch = stages.back().from;
  if (branch > recording.ending().tick ||
      (branch > 0 && !commands.empty() && commands[0].tick <= branch)) {
    text +=
        yaml_comment("That run also had branches, which are not here; 'trace --info' lists them.");
  } else {
    const std::string start =
        branch > 0 ? shell_path(recording.name()) + " --from " + time(branch)
                   : shell_path(header.spec) + " " + flags_text(stages[0], ~stages[0].seed);
    text += yaml_comment(promise_of(recording));
    text += yaml_comment(
        fmt::format("  fuzzysim run {} --duration {} --events THIS_FILE", start, time(end)));
  }
  text += commands.empty() ? "fuzzysim: 1\nevents: []\n" : "fuzzysim: 1\nevents:\n";
  for (const trace::Command& command : commands)
    text += "  - " + trace::event_text(command, header.step) + "\n";
  return text;
}

std::string info_text(record::Recording& recording) {
  const record::Header& header = recording.header();
  const record::Ending& ending = recording.ending();
  std::string text;
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) text += fmt::format("{:<11}{}\n", name, value);
  };
  const auto time = [&](Tick ticks) { return number_text(header.step.seconds(ticks)) + "s"; };
  add("recording", fmt::format("{}, {}, format {}", recording.name(), bytes_text(recording.size()),
                               record::format_version));
  add("made by", fmt::format("fuzzysim {}, engine {}{}", header.version, header.engine,
                             study::why_not_simulated(recording).empty()
                                 ? ""
                                 : "; this one simulates differently, and can only read it"));
  add("spec", header.spec);
  add("seed", std::to_string(header.seed));
  std::vector<std::string> items;
  for (const record::Param& param : header.params) items.push_back(param.name + "=" + param.text());
  add("params", fmt::format("{}", fmt::join(items, ", ")));
  const std::vector<record::Stage> stages = stages_of(recording);
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const std::string flags = flags_text(stages[i], stages[i == 0 ? 0 : i - 1].seed);
    i == 0 ? add("run with", flags)
           : add("branch", fmt::format("at {}: {}", header.moment(stages[i].from), flags));
  }
  if (const std::size_t count = count_of_commands(recording).value_or(0); count > 0)
    add("commands", fmt::format("{}; --commands prints them", count));
  add("length", fmt::format("{}, in {} ticks of {}; {}{}", time(ending.tick), ending.tick, time(1),
                            ending_names[model::index(ending.way)],
                            ending.tick == header.duration ? "" : ", of " + time(header.duration)));
  add("error", std::string(trim(ending.error.substr(0, ending.error.find('\n')))));
  add("rows every", time(header.every));
  add("world", fmt::format("{} x {} m{}", number_text(header.size.x), number_text(header.size.y),
                           header.has_fire ? ", with fire" : ""));
  items.clear();
  for (const record::Look& look : header.looks)
    items.push_back(fmt::format("{} ({})", look.kind, look.shape));
  add("kinds", fmt::format("{}", fmt::join(items, ", ")));
  add("model hash", hash_text_of(header.model_hash));
  add("final hash", final_hash_of(recording).value_or(""));
  text += '\n';
  const auto add_size = [&](std::string_view name, TableSize size, std::string_view unit) {
    add(name, fmt::format("{:>10} {:<4} {:>10}", size.rows, unit, bytes_text(size.bytes)));
  };
  for (const trace::Table table : trace::all_tables)
    add_size(trace::table_names[number_of(table)], size_of(recording, table), "rows");
  add_size("snapshots", size_of_snapshots(recording), "");
  return text;
}

std::string info_json(record::Recording& recording) {
  const record::Header& header = recording.header();
  const record::Ending& ending = recording.ending();
  Json kinds = Json::array();
  for (const record::Look& look : header.looks) {
    kinds.push_back({{"name", look.kind},
                     {"agent", look.is_agent},
                     {"shape", look.shape},
                     {"colour", fmt::format("#{:06x}", look.colour)},
                     {"size", json_number(look.size)}});
  }
  Json tables = Json::object();
  for (const trace::Table table : trace::all_tables) {
    const TableSize size = size_of(recording, table);
    tables[header.schema(table).name] = {{"rows", size.rows}, {"bytes", size.bytes}};
  }
  const std::optional<std::string> final_hash = final_hash_of(recording);
  const std::optional<std::size_t> commands = count_of_commands(recording);
  return document_text({{"format", document_version},
                        {"recording_format", record::format_version},
                        {"bytes", recording.size()},
                        {"version", header.version},
                        {"engine", header.engine},
                        {"can_simulate", study::why_not_simulated(recording).empty()},
                        {"spec", header.spec},
                        {"seed", header.seed},
                        {"params", json_of(header.params)},
                        {"changes", json_of(stages_of(recording), header.step)},
                        {"commands", commands ? Json(*commands) : Json()},
                        {"step", json_number(header.step.seconds(1))},
                        {"duration", json_number(header.step.seconds(header.duration))},
                        {"every", json_number(header.step.seconds(header.every))},
                        {"ticks", ending.tick},
                        {"ending", ending_names[model::index(ending.way)]},
                        {"error", text_or_null(ending.error)},
                        {"damaged", recording.is_damaged()},
                        {"size", {json_number(header.size.x), json_number(header.size.y)}},
                        {"kinds", kinds},
                        {"model_hash", hash_text_of(header.model_hash)},
                        {"final_hash", text_or_null(final_hash.value_or(""))},
                        {"snapshots", size_of_snapshots(recording).rows},
                        {"tables", tables}});
}

}  // namespace fuzzysim::cli
