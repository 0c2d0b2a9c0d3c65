#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cli/console.hpp"
#include "cli/progress.hpp"
#include "cli/run_output.hpp"
#include "cli/summary.hpp"
#include "core/workers.hpp"

namespace fuzzysim::cli {
namespace {

model::Overrides overrides_of(const Arguments& arguments) {
  model::Overrides overrides{arguments.all("--set"), arguments.get("--duration"),
                             arguments.get("--every")};
  if (const auto seed = arguments.get("--seed")) {
    overrides.seed =
        Seed{whole_number("--seed", *seed, 0, std::numeric_limits<std::uint64_t>::max())};
  }
  return overrides;
}

std::vector<std::string> tables_asked_for(const Arguments& arguments) {
  std::vector<std::string> tables;
  for (const std::string& list : arguments.all("--table")) {
    for (std::size_t start = 0; start <= list.size();) {
      const std::size_t end = std::min(list.find(',', start), list.size());
      const std::string table =
          one_of("--table", list.substr(start, end - start), RunOutput::names());
      if (std::count(tables.begin(), tables.end(), table) == 0) tables.push_back(table);
      start = end + 1;
    }
  }
  if (tables.size() > 1 && !arguments.has("--out"))
    throw InputError("stdout takes one table; for several, add --out DIR");
  return tables;
}

/// A progress line would tangle with rows that end up on the same terminal.
bool stdout_is_a_file() {
  std::error_code ignored;
  return std::filesystem::is_regular_file("/dev/stdout", ignored);
}

/// Returns the seconds that it took.
double play(sim::Simulation& simulation, RunOutput& output, std::optional<Summary>& summary,
            bool show_progress) {
  const model::RunSettings& settings = simulation.model().run;
  Progress progress(settings, show_progress);
  while (true) {
    const Tick tick = simulation.state().tick;
    const bool sampled = tick % settings.every == 0 || tick == settings.duration;
    output.observe(simulation, sampled);
    if (summary && sampled) summary->sample(simulation);
    if (tick == settings.duration) return progress.elapsed_seconds();
    if (progress.update(tick)) output.flush();
    stop_if_interrupted();
    simulation.step();
  }
}

Status run(const Arguments& arguments) {
  const TableFormat format = table_format(arguments);
  const std::optional<std::string> folder = arguments.get("--out");
  std::vector<std::string> tables = tables_asked_for(arguments);
  const bool summarises = tables.empty() && !folder && !arguments.has("--format") &&
                          os::is_terminal(os::Stream::output);

  const auto threads = static_cast<unsigned>(
      whole_number("--threads", arguments.get("--threads").value_or("0"), 0, Workers::max_count));

  const spec::Spec spec = spec::load(*arguments.get("FILE"));
  const model::Model model = model::bind(spec, overrides_of(arguments));
  show(model.warnings);
  if (tables.empty() && !summarises)
    tables = folder ? RunOutput::usual_names(model) : std::vector<std::string>{"metrics"};
  RunOutput output(spec, model, tables, format, folder);
  std::optional<Summary> summary;
  if (summarises) summary.emplace(model, os::terminal_width(os::Stream::output));

  sim::Simulation simulation(model, model.run.seed, output.options(threads));
  const bool show_progress =
      is_interactive(os::Stream::error) && (summarises || folder || stdout_is_a_file());
  double seconds = 0;
  try {
    seconds = play(simulation, output, summary, show_progress);
  } catch (const SpecError&) {
    output.flush();
    throw;
  }
  output.finish(simulation);
  if (summary) os::StandardOutput().write(summary->text(seconds, takes_colour(os::Stream::output)));
  return Status::done;
}

}  // namespace

Command run_command() {
  return {
      "run",
      "Run a scenario, and print a summary or write its tables",
      {spec_flag(),
       {"--seed", Takes::one, "N", "The seed of all chance"},
       set_flag(),
       {"--duration", Takes::one, "T", "How long to run, such as 90s, 5min or 3days"},
       {"--every", Takes::one, "T", "The time between rows of snapshot tables; 1s by default"},
       {"--table", Takes::any, "NAME", fmt::format("{}", fmt::join(RunOutput::names(), ", "))},
       table_format_flag(),
       {"--out", Takes::one, "DIR", "Write all tables, or those named, and run.json there"},
       {"--threads", Takes::one, "N", "One for each core by default; results do not depend on it"}},
      {"run village.yaml", "run village.yaml --table agents --every 10s > agents.csv",
       "run village.yaml --set villagers=1000 --seed 7 --out results"},
      run};
}

}  // namespace fuzzysim::cli
