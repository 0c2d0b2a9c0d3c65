#include <fmt/format.h>

#include "cli/evaluator.hpp"
#include "model/machine_batch.hpp"

namespace fuzzysim::cli {
namespace {

/// One copy of a machine, which takes a step for each row.
class Stepper {
 public:
  Stepper(const model::Model& model, const model::LoneMachine& machine)
      : strengths(machine.transitions.size()),
        outputs(machine.output_names.size()),
        batch_(model, machine, 1, model.run.seed) {
    for (float& strength : strengths) strength_columns_.push_back(&strength);
    for (float& output : outputs) output_columns_.push_back(&output);
    batch_.report(output_columns_);
  }

  void set(std::size_t input, float value) { batch_.input(input)[0] = value; }
  void step() {
    batch_.step(strength_columns_);
    batch_.report(output_columns_);
  }

  std::vector<float> strengths;
  std::vector<float> outputs;

 private:
  model::MachineBatch batch_;
  std::vector<float*> strength_columns_;
  std::vector<float*> output_columns_;
};

class MachineExplainer final : public Explainer {
 public:
  MachineExplainer(const model::Model& model, const model::LoneMachine& machine,
                   std::optional<trace::Format> format)
      : Explainer(format), machine_(machine), stepper_(model, machine) {}

 private:
  std::string explain(std::span<const float> inputs) override {
    const Names& names = machine_.output_names;
    std::string text;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      stepper_.set(i, inputs[i]);
      add("input", machine_.inputs[i].first, {}, inputs[i]);
      text += fmt::format("{} = {}\n", machine_.inputs[i].first, inputs[i]);
    }
    const std::vector<float> before = stepper_.outputs;
    stepper_.step();
    std::string holding;
    for (std::size_t i = 0; i < machine_.transitions.size(); ++i) {
      const auto& [from, to, two_way, condition] = machine_.transitions[i];
      const bool in_play = before[from] > 0 || (two_way && before[to] > 0);
      const float strength = in_play ? stepper_.strengths[i] : 0;
      add("transition", names[from], names[to], strength);
      if (strength == 0) continue;
      holding += fmt::format("  {:.3f}  {} {} {} when {}\n", strength, names[from],
                             two_way ? "<->" : "->", names[to], condition);
    }
    text += holding.empty() ? "no transition holds\nstates:\n"
                            : "transitions:\n" + holding + "states:\n";
    for (std::size_t i = 0; i < names.size(); ++i) {
      const float value = stepper_.outputs[i];
      add(i < machine_.state_count ? "state" : "factor", names[i], {}, value);
      if (i >= machine_.state_count) {
        text += fmt::format("{} = {}\n", names[i], value);
      } else if (value > 0) {
        text += fmt::format("  {:.3f}  {}\n", value, names[i]);
      }
    }
    return text;
  }

  const model::LoneMachine& machine_;
  Stepper stepper_;
};

}  // namespace

Subject machine_subject(const model::Model& model, const model::LoneMachine& machine) {
  Subject subject{machine.name, {}, machine.output_names};
  for (const auto& [name, field] : machine.inputs) subject.inputs.push_back(name);
  subject.evaluate = [stepper = std::make_shared<Stepper>(model, machine)](
                         expr::Arguments inputs, expr::Results outputs, std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t i = 0; i < inputs.size(); ++i) stepper->set(i, inputs[i][row]);
      stepper->step();
      for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i][row] = stepper->outputs[i];
    }
  };
  subject.explainer = [&model, &machine](std::optional<trace::Format> format) {
    return std::make_unique<MachineExplainer>(model, machine, format);
  };
  return subject;
}

}  // namespace fuzzysim::cli
