#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/flags.hpp"
#include "core/text.hpp"
#include "study/scenario_test.hpp"

namespace fuzzysim::cli {
namespace {

using study::Outcome;
using study::Scenario;

/// Whether the parts of `pattern` between its stars are all in `text`, in that order.
bool has_pattern(std::string_view text, std::string_view pattern) {
  for (std::size_t start = 0; start <= pattern.size();) {
    const std::string_view part = pattern.substr(start, pattern.find('*', start) - start);
    const std::size_t at = text.find(part);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + part.size());
    start += part.size() + 1;
  }
  return true;
}

void require_known_params(std::span<const Scenario> scenarios, const study::TestOptions& options) {
  std::vector<std::string> known;
  for (const Scenario& scenario : scenarios)
    known.insert(known.end(), scenario.params.begin(), scenario.params.end());
  for (const std::string& assignment : options.sets) {
    if (assignment.find('=') == std::string::npos)
      throw InputError(fmt::format("--set takes NAME=VALUE, not '{}'", assignment));
    const std::string name = study::param_set_by(assignment);
    if (std::count(known.begin(), known.end(), name) > 0) continue;
    const std::string hint = suggestion(name, known);
    throw InputError(
        fmt::format("no scenario has a parameter '{}'{}{}", name, hint.empty() ? "" : "; ", hint));
  }
}

std::vector<Scenario> chosen_scenarios(const Arguments& arguments,
                                       const study::TestOptions& options) {
  const std::vector<std::string>& paths = arguments.all("PATH");
  std::vector<Scenario> scenarios = study::find_scenarios(paths);
  for (const std::filesystem::path& orphan : study::find_orphan_baselines(paths)) {
    say(fmt::format("{}: warning: no scenario has this baseline's name, so it is not checked\n",
                    orphan.string()));
  }
  if (scenarios.empty())
    throw InputError(
        fmt::format("no test found: there is no scenario in {}", fmt::join(paths, ", ")));
  const std::vector<std::string>& filters = arguments.all("--filter");
  std::erase_if(scenarios, [&](const Scenario& scenario) {
    const auto admits = [&](const std::string& filter) {
      return has_pattern(lower(scenario.path.generic_string()), lower(filter));
    };
    return !filters.empty() && std::none_of(filters.begin(), filters.end(), admits);
  });
  if (scenarios.empty())
    throw InputError(fmt::format("no test found: no scenario's path has '{}' in it",
                                 fmt::join(filters, "' or '")));
  const bool checks_all = options.updates || options.requires_baselines || options.against;
  if (!checks_all && std::none_of(scenarios.begin(), scenarios.end(),
                                  [](const Scenario& each) { return each.has_checks; }))
    throw InputError(
        "no test found: give a scenario an 'expect', or write its baseline with --update");
  require_known_params(scenarios, options);

  const Shard shard = shard_of(arguments);
  std::vector<Scenario> chosen;
  for (std::size_t i = shard.index; i < scenarios.size(); i += shard.count)
    chosen.push_back(std::move(scenarios[i]));
  return chosen;
}

std::string result_text(const study::TestResult& result) {
  constexpr std::array<std::string_view, 4> words = {"skip ", "ok   ", "FAIL ", "ERROR"};
  constexpr std::array<int, 4> colours = {33, 32, 31, 31};
  const auto outcome = static_cast<std::size_t>(result.outcome());
  const auto passed = static_cast<std::size_t>(
      std::count_if(result.checks.begin(), result.checks.end(),
                    [](const study::Check& check) { return check.outcome == Outcome::passed; }));
  std::string text = takes_colour(os::Stream::output)
                         ? fmt::format("\x1b[1;{}m{}\x1b[0m", colours[outcome], words[outcome])
                         : std::string(words[outcome]);
  text += " " + result.name;
  if (result.outcome() == Outcome::skipped)
    return text + fmt::format(": {}\n", result.checks[0].detail);
  if (result.outcome() != Outcome::error)
    text += passed == result.checks.size()
                ? ": " + counted(passed, "check")
                : fmt::format(": {} of {} passed", passed, counted(result.checks.size(), "check"));
  text += '\n';
  for (const study::Check& check : result.checks) {
    if (check.outcome == Outcome::error) say(check.detail + "\n");
    if (check.outcome == Outcome::passed || check.outcome == Outcome::error) continue;
    text += fmt::format("  {}{}{}\n{}",
                        check.line > 0 ? fmt::format("{}:{}: ", check.file, check.line) : "",
                        check.outcome == Outcome::skipped ? "skipped: " : "", check.name,
                        indented(check.detail, 4));
  }
  for (const std::string& note : result.notes) text += "  note: " + indented(note, 4).substr(4);
  return text;
}

std::string totals_text(std::span<const study::TestResult> results) {
  constexpr std::array<std::string_view, 4> words = {"skipped", "passed", "failed",
                                                     "could not be read"};
  std::vector<std::string> parts;
  for (const Outcome outcome :
       {Outcome::passed, Outcome::failed, Outcome::error, Outcome::skipped}) {
    const auto count =
        std::count_if(results.begin(), results.end(),
                      [&](const study::TestResult& each) { return each.outcome() == outcome; });
    if (count > 0)
      parts.push_back(fmt::format("{} {}", count, words[static_cast<std::size_t>(outcome)]));
  }
  if (results.empty()) return "no scenario falls to this shard\n";
  return fmt::format("{}: {}\n", counted(results.size(), "scenario"), fmt::join(parts, ", "));
}

Status test_scenarios(const Arguments& arguments) {
  const study::TestOptions options{arguments.all("--set"),
                                   arguments.has("--update"),
                                   arguments.has("--require-baselines"),
                                   arguments.has("--coverage"),
                                   arguments.get("--against"),
                                   arguments.get("--artifacts"),
                                   effort_of(arguments, "--jobs")};
  const std::vector<Scenario> scenarios = chosen_scenarios(arguments, options);
  std::optional<os::AtomicFile> junit;
  if (const std::optional<std::filesystem::path> path = arguments.get("--junit")) {
    check_output_name(*path, ".xml", {});
    for (const Scenario& scenario : scenarios)
      os::refuse_to_overwrite_input(*path, scenario.inputs);
    if (path->has_parent_path()) os::make_folder(path->parent_path());
    junit.emplace(*path);
  }

  // Whoever stops reading the report must not turn a failure into success.
  const auto print = [](const std::string& text) {
    try {
      os::StandardOutput().write(text);
    } catch (const ClosedPipe&) {
      return;
    }
  };
  std::vector<study::TestResult> results;
  Outcome worst = Outcome::skipped;
  const study::Coverage coverage =
      study::run_tests(scenarios, options, [&](study::TestResult result) {
        show(result.warnings);
        print(result_text(result));
        worst = std::max(worst, result.outcome());
        results.push_back(std::move(result));
      });
  print('\n' + (options.measures_coverage ? coverage.text() + "\n" : "") + totals_text(results));
  if (junit) {
    junit->write(study::junit_of(results));
    junit->commit();
  }
  if (worst == Outcome::skipped && !arguments.has("--shard"))
    throw InputError("no test found: every scenario was skipped");
  if (worst == Outcome::error) return Status::bad_input;
  return worst == Outcome::failed ? Status::check_failed : Status::done;
}

}  // namespace

Command test_command() {
  return {
      "test",
      "Check the expectations and baselines of scenarios",
      {{"PATH", Takes::one_or_more, "", "Scenarios, or folders to look for them in"},
       {"--update", Takes::nothing, "", "Write each scenario's baseline beside it"},
       {"--require-baselines", Takes::nothing, "", "Fail a scenario that has no baseline"},
       {"--against", Takes::one, "GIT_REF",
        "Also run the specs as they were then, and say what changed"},
       {"--artifacts", Takes::one, "DIR", "Leave recordings, diffs and explanations there"},
       {"--coverage", Takes::nothing, "", "List the goals, states and rules that never fired"},
       {"--junit", Takes::one, "FILE", "Also write the results as JUnit XML"},
       {"--filter", Takes::any, "TEXT", "Only scenarios with this in their path; * is any text"},
       {"--shard", Takes::one, "I/N", "Only the Ith of N parts, from 1"},
       set_flag(),
       {"--jobs", Takes::one, "N", "How many runs at once; one for each core by default"}},
      {"test scenarios", "test village.yaml --update",
       "test . --require-baselines --against origin/main --artifacts changes --junit results.xml"},
      test_scenarios};
}

}  // namespace fuzzysim::cli
