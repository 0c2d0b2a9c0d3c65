// A run to look into.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

namespace fuzzysim::test {

inline model::Model example(const std::string& name, std::vector<std::string> params = {}) {
  return model::bind(spec::load(FUZZYSIM_SOURCE_DIR "/examples/" + name + ".yaml"),
                     {std::move(params)});
}

inline model::Model model_of(const std::string& body, std::vector<std::string> params = {}) {
  return model::bind(spec::parse("test.yaml", "fuzzysim: 1\n" + body), {std::move(params)});
}

class Scenario {
 public:
  struct Logged : sim::Event {
    Tick tick = 0;
  };

  explicit Scenario(model::Model model, std::uint64_t seed = 1, unsigned threads = 1)
      : model_(std::move(model)), simulation_(model_, Seed{seed}, {threads, true, true}) {
    keep_events();
  }
  explicit Scenario(const std::string& body, std::uint64_t seed = 1)
      : Scenario(model_of(body), seed) {}

  void run(Tick ticks) {
    for (Tick i = 0; i < ticks; ++i) {
      simulation_.step();
      keep_events();
    }
  }

  const model::Model& model() const { return model_; }
  const sim::State& state() const { return simulation_.state(); }
  const std::vector<Logged>& events() const { return events_; }

  /// Such as "3 take wood, 9 fail no_target".
  std::string story(sim::EntityId id, const std::vector<std::string_view>& wanted) const {
    std::string text;
    for (const Logged& event : events_) {
      if (event.id != id || std::count(wanted.begin(), wanted.end(), event.what) == 0) continue;
      text +=
          fmt::format("{}{} {} {}", text.empty() ? "" : ", ", event.tick, event.what, event.name);
    }
    return text;
  }

  double metric(const std::string& name) {
    const auto& names = model_.metric_names;
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw std::logic_error("no metric " + name);
    return simulation_.metrics()[found - names.begin()];
  }

  std::vector<sim::Address> all(const std::string& kind) const {
    std::vector<sim::Address> found;
    for (const sim::Address at : state().addresses) {
      if (at.alive() && model_.kind(at.kind).name == kind) found.push_back(at);
    }
    return found;
  }
  sim::Address find(sim::EntityId id) const {
    for (const sim::Address at : state().addresses) {
      if (at.alive() && state().id(at) == id) return at;
    }
    throw std::logic_error(fmt::format("entity {} is not alive", id));
  }
  Point position(sim::EntityId id) const { return state().position(find(id)); }
  float value(sim::EntityId id, const std::string& name) const { return value(find(id), name); }
  float value(sim::Address at, const std::string& name) const {
    for (const model::Variable& variable : model_.kind(at.kind).variables) {
      if (variable.name == name) return state()[at.kind][variable.field][at.row];
    }
    throw std::logic_error("no variable " + name);
  }

 private:
  void keep_events() {
    for (const sim::Event& event : simulation_.events()) events_.push_back({event, state().tick});
  }

  model::Model model_;
  sim::Simulation simulation_;
  std::vector<Logged> events_;
};

}  // namespace fuzzysim::test
