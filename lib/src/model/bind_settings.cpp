#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "expr/parser.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

/// Gives the text of a flag a file of its own, so that its errors are shown like any others.
Span span_of_flag(Binding& binding, const std::string& flag, const std::string& text,
                  std::size_t value_start) {
  binding.model.files.push_back({"--" + flag, text});
  return {static_cast<std::uint32_t>(binding.model.files.size() - 1),
          static_cast<std::uint32_t>(value_start),
          static_cast<std::uint32_t>(text.size() - value_start)};
}

const Node& node_from_flag(Binding& binding, const std::string& flag, const std::string& text,
                           std::size_t value_start = 0) {
  Node& node = binding.kept_nodes.emplace_back();
  node.form = Node::Form::broken;
  node.key = flag;
  node.span = span_of_flag(binding, flag, text, value_start);
  const expr::Text source{std::string_view(text).substr(value_start), text, node.span};
  if (auto syntax = expr::parse_expression(source, binding.diagnostics)) {
    node.form = Node::Form::scalar;
    node.syntax = std::make_shared<const expr::Syntax>(std::move(*syntax));
  }
  return node;
}

void set_param(Binding& binding, const std::string& assignment, const Overrides& overrides) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError(fmt::format("--set takes NAME=VALUE, not '{}'", assignment));
  }
  const std::string name(trim(std::string_view(assignment).substr(0, equals)));
  if (binding.data.is_param(name)) {
    const Span site = span_of_flag(binding, "set", assignment, equals + 1);
    return binding.data.set(name,
                            std::string(trim(std::string_view(assignment).substr(equals + 1))),
                            site, overrides.files);
  }
  const Node& value = node_from_flag(binding, "set", assignment, equals + 1);
  const auto param = binding.params.find(name);
  if (param != binding.params.end()) {
    param->second.value = &value;
    return;
  }
  binding.diagnostics.error({value.span.file, 0, static_cast<std::uint32_t>(equals)},
                            fmt::format("no parameter '{}'", name),
                            binding.root["params"].children.empty()
                                ? "the spec has no 'params'"
                                : binding.suggest(name, binding.root["params"].keys()));
}

void bind_day(Binding& binding) {
  constexpr std::array<std::string_view, 4> names = {"morning", "afternoon", "evening", "night"};
  constexpr std::array<double, 4> usual = {0.15, 0.40, 0.15, 0.30};
  const Node& node = binding.root["world"]["day"];
  double seconds = 1;
  binding.attempt([&] { seconds = binding.day_seconds(node.span); });
  Day& day = binding.model.day;
  day.length = to_microseconds(binding.number(node["length"], seconds, Bounds::from(1e-6, 1e9)));

  double total = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    total += binding.number(node[names[i]], usual[i], Bounds::from(0, 1));
    day.phase_ends[i] = to_microseconds(total * seconds);
  }
  day.phase_ends.back() = day.length;
  if (std::fabs(total - 1) > 1e-6) {
    binding.diagnostics.error(node.site(),
                              fmt::format("the day's phases add up to {:g}%", total * 100),
                              "unless set, they are 15%, 40%, 15% and 30%");
  }
}

}  // namespace

void bind_settings(Binding& binding, const Overrides& overrides) {
  for (const std::string& assignment : overrides.params) set_param(binding, assignment, overrides);
  for (const Node& entry : binding.root["params"]) {
    constexpr std::array<std::string_view, 8> fields = {"x",    "y",      "id",    "kind",
                                                        "goal", "action", "state", "claimed"};
    if (std::count(fields.begin(), fields.end(), entry.key) > 0) {
      binding.diagnostics.error(entry.key_span, fmt::format("'{}' is built in", entry.key),
                                "choose another name");
    } else if (entry.key == "time" || entry.key == "tick" || entry.key == "z") {
      binding.diagnostics.warning(entry.key_span,
                                  fmt::format("this hides the built-in '{}'", entry.key),
                                  "choose another name");
    }
    if (entry.usable() && entry["default"].present() == entry["file"].present()) {
      binding.diagnostics.error(entry.key_span,
                                fmt::format("'{}' needs either 'default' or 'file'", entry.key));
    }
    binding.attempt([&] {
      if (const auto value = binding.param(entry.key, entry.span))
        binding.model.params.emplace_back(entry.key, *value);
    });
  }
  binding.data.check_params();
  bind_day(binding);

  const Node& node = binding.root["run"];
  const auto ticks = [&](const std::string& key, const std::optional<std::string>& flag,
                         double fallback) {
    if (flag == "end" && !binding.params.contains("end")) {
      throw InputError(
          fmt::format("--{} takes a length, such as 90s, 5min or 250ticks, and not 'end'", key));
    }
    if (const auto count = count_of_ticks(lower(flag.value_or("")))) return *count;
    return binding.ticks(flag ? node_from_flag(binding, key, *flag) : node[key], fallback);
  };
  constexpr double largest_exact = 0x1p53 - 1;
  RunSettings& run = binding.model.run;
  run.step.length = to_microseconds(binding.number(node["step"], 0.1, Bounds::from(1e-6, 3600)));
  const double one_day = static_cast<double>(binding.model.day.length) / 1e6;
  run.duration = ticks("duration", overrides.duration, one_day);
  run.every = std::max<Tick>(1, ticks("every", overrides.every, 1));
  const double seed = binding.number(node["seed"], 1, Bounds::count(0, largest_exact));
  run.seed = overrides.seed.value_or(Seed{static_cast<std::uint64_t>(seed)});
}

}  // namespace fuzzysim::model
