#include <fmt/format.h>

#include <algorithm>

#include "model/script_binder.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

void bind_events(Binding& binding) {
  std::vector<Event>& events = binding.model.events;
  const auto add = [&](ScriptBinder& script, Tick at, auto add_steps) {
    const Pc start = script.next_pc();
    add_steps();
    script.end(step::End::Of::reaction);
    events.push_back({at, start});
  };
  ScriptBinder spawns(binding, KindId::world, "spawn", false);
  for (const Node& node : binding.root["spawn"]) add(spawns, 0, [&] { spawns.add_spawn(node); });
  ScriptBinder script(binding, KindId::world, "events", false);
  for (const Node& node : binding.root["events"]) {
    add(script, binding.ticks(node["at"], 0),
        [&] { node.text == "do" ? script.add_steps(node["do"]) : script.add_step(node); });
  }
  std::stable_sort(events.begin(), events.end(), [](Event a, Event b) { return a.at < b.at; });
}

/// Each metric can use those above it.
std::vector<Id> compile_metrics(Binding& binding, Compiler& compiler,
                                std::vector<std::string>& names) {
  std::vector<Id> values;
  const auto add = [&](const std::string& name, Id value) {
    names.push_back(name);
    values.push_back(value);
    compiler.define(name, number_value(value));
  };
  for (const Node& metric : binding.root["metrics"]) {
    if (metric.key == "tick" || metric.key == "time") {
      binding.diagnostics.error(metric.key_span,
                                fmt::format("every table already has '{}'", metric.key));
    }
    compiler.set_owner("metrics." + metric.key);
    add(metric.key, compiler.number(metric, 0));
  }
  if (!values.empty()) return values;
  for (std::size_t i = 1; i < binding.model.kinds.size(); ++i) {
    add(binding.model.kinds[i].name, compiler.population(static_cast<KindId>(i)));
  }
  add("burning", compiler.reading(Reading::cells_burning));
  add("burnt", compiler.reading(Reading::cells_burnt));
  return values;
}

}  // namespace

void bind_scenario(Binding& binding) {
  bind_events(binding);
  Compiler compiler(binding, KindId::world);
  compiler.allow_gaps();
  binding.model.metrics =
      compiler.finish(compile_metrics(binding, compiler, binding.model.metric_names));
  compiler.set_owner("expect");
  for (const Node& expectation : binding.root["expect"])
    compiler.truth(expectation[expectation.text], 1);
}

}  // namespace fuzzysim::model
