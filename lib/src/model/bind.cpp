#include <algorithm>

#include "model/domain.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

void find_shadowed_fields(Binding& binding) {
  for (std::size_t i = 0; i < binding.scopes.size(); ++i) {
    const std::vector<FieldId>& written = binding.scopes[i].written;
    Kind& kind = binding.model.kinds[i];
    for (const FieldId field : kind.fields) {
      if (binding.read_by_others[index(field)] &&
          std::count(written.begin(), written.end(), field) > 0) {
        kind.shadowed.push_back(field);
      }
    }
  }
}

void check_reasons(Binding& binding) {
  const Model& model = binding.model;
  if (binding.diagnostics.has_errors()) return;
  std::vector<std::string> known;
  known.reserve(binding.reasons.size());
  for (const LabelId reason : binding.reasons) known.push_back(model.label(reason));
  for (std::size_t i = 0; i < model.counted_reasons.size(); ++i) {
    if (binding.reasons.contains(model.counted_reasons[i])) continue;
    const std::string& name = model.label(model.counted_reasons[i]);
    binding.diagnostics.error(binding.reason_sites[i],
                              "nothing dies or leaves for the reason '" + name + "'",
                              binding.suggest(name, known));
  }
}

void check_timers(Binding& binding) {
  if (binding.diagnostics.has_errors()) return;
  std::set<std::string> started = binding.started_timers;
  for (const KindScope& scope : binding.scopes) {
    for (const Node& timer : (*scope.node)["timers"]) {
      if (timer["running"].present()) started.insert(timer.key);
    }
  }
  for (const KindScope& scope : binding.scopes) {
    for (const Node& timer : (*scope.node)["timers"]) {
      if (started.contains(timer.key)) continue;
      binding.diagnostics.warning(timer.key_span, "nothing starts the timer '" + timer.key + "'",
                                  "give it 'running: true', or add a step 'start'");
    }
  }
}

void check_speeds(Binding& binding) {
  for (const Node& agent : binding.root["agents"]) {
    for (const Node* speed : {&agent["vars"]["speed"], &agent["let"]["speed"]}) {
      if (!speed->present() || agent["speed"].present()) continue;
      binding.diagnostics.warning(speed->key_span,
                                  fmt::format("this does not set how fast '{}' walks", agent.key),
                                  "for that, give the agent 'speed: speed'");
    }
  }
}

std::uint64_t hash_model(const Binding& binding, std::span<const spec::Import> imports) {
  std::map<std::string, std::uint64_t> sections;
  for (const Node& section : binding.root) {
    if (!is_one_of(section.key, {"run", "params", "baseline", "sweep"}))
      sections[section.key] = spec::hash_of(section);
  }
  Hasher hasher;
  hasher(binding.model.run.step.length);
  for (const auto& [key, hash] : sections) hasher(hash);
  for (const auto& [name, param] : binding.params) {
    hasher(hash_text(name));
    hasher(param.constant.value);
    hasher(param.constant.y);
  }
  for (const spec::Import& import : imports)
    hasher(hash_text(binding.model.files[import.file].text));
  for (const std::uint64_t hash : binding.data.hashes()) hasher(hash);
  return hasher.value();
}

}  // namespace

Model bind(const spec::Spec& spec, const Overrides& overrides) {
  Binding binding(spec);
  Model& model = binding.model;
  if (!spec.root.usable()) throw SpecError(binding.diagnostics.located(model.files));

  binding.wants_insight = overrides.wants_insight;
  bind_settings(binding, overrides);
  bind_fuzzy(binding, spec.imports);
  const auto [grid, recipe] = bind_ground(binding);
  binding.ground = grid;
  declare_kinds(binding);
  declare_relations(binding);
  declare_layers(binding);
  read_rosters(binding);
  for (std::size_t i = 0; i < model.kinds.size(); ++i) {
    bind_life(binding, static_cast<KindId>(i));
    if (model.kinds[i].is_agent()) bind_mind(binding, static_cast<KindId>(i));
  }
  bind_scenario(binding);
  bind_expectations(binding);
  bind_looks(binding);
  bind_fire(binding, grid.cell);
  bind_layers(binding);
  bind_lone_machines(binding);
  check_machines(binding);
  check_reasons(binding);
  check_timers(binding);
  check_speeds(binding);
  bind_commands(binding);
  if (binding.diagnostics.has_errors()) throw SpecError(binding.diagnostics.located(model.files));

  find_shadowed_fields(binding);
  model.terrain = nav::Terrain(grid, recipe);
  model.warnings = binding.diagnostics.located(model.files);
  model.hash = hash_model(binding, spec.imports);
  return std::move(model);
}

}  // namespace fuzzysim::model
