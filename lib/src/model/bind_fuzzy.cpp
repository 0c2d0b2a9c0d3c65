#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "model/formulas.hpp"
#include "model/rule_binder.hpp"
#include "model/stages.hpp"
#include "spec/identifiers.hpp"

namespace fuzzysim::model {
namespace {

using fuzzy::Formula;

class SystemBinder {
 public:
  SystemBinder(Binding& binding, const Node& node) : binding_(binding), node_(node) {
    system_.name = node.key;
    system_.about = node["about"].text;
    system_.site = node.key_span;
  }

  /// Returns the system and its givens, unless it has errors.
  std::optional<std::pair<fuzzy::System, expr::Program>> bind() {
    const std::size_t errors_before = binding_.diagnostics.error_count();
    if (!declare_variables()) return std::nullopt;
    RuleBinder rules(binding_, system_);
    if (node_["rules"].present()) system_.blocks.push_back(rules.block(node_));
    for (const Node& node : node_["blocks"]) {
      fuzzy::RuleBlock& block = system_.blocks.emplace_back(rules.block(node));
      block.name = node["name"].text;
      block.about = node["about"].text;
      block.enabled = is_enabled(node);
    }
    check_rules_are_placed();
    if (binding_.diagnostics.error_count() != errors_before) return std::nullopt;
    return std::pair(system_, rules.givens());
  }

 private:
  bool is_enabled(const Node& node) {
    return !node["enabled"].present() || binding_.flag(node["enabled"]);
  }

  void check_rules_are_placed() {
    for (const char* key : {"and", "or", "implication", "habits", "activation"}) {
      if (!node_[key].present() || node_["rules"].present()) continue;
      binding_.diagnostics.error(
          node_[key].key_span,
          fmt::format("'{}' is for the 'rules' beside it, and there are none", key),
          "each of 'blocks' has its own");
    }
  }

  /// Returns whether they are sound enough to check rules against.
  bool declare_variables() {
    const auto add_name = [&](const Node& node, Formula::Op op, std::size_t number) {
      if (names_
              .try_emplace(node.key, op, std::vector<Formula>(), static_cast<std::uint32_t>(number))
              .second)
        return;
      binding_.diagnostics.error(node.key_span, fmt::format("'{}' is already an input", node.key));
    };
    const Node& inputs = node_["inputs"];
    const Node& outputs = node_["outputs"];
    for (const Node& node : inputs)
      add_name(node, Formula::Op::input, &node - inputs.children.data());
    for (const Node& node : outputs)
      add_name(node, Formula::Op::output, &node - outputs.children.data());
    for (const Node& node : inputs) system_.inputs.push_back(variable(node));
    for (const Node& node : outputs) system_.outputs.push_back(output(node));
    return complete_ && node_.usable() && inputs.form != Node::Form::broken &&
           outputs.form != Node::Form::broken;
  }

  void read_range(const Node& node, fuzzy::Variable& variable) {
    const Syntax& syntax = *node.syntax;
    if (syntax.form == Syntax::Form::point) {
      variable.low = any_number(binding_, syntax.parts[0]);
      variable.high = any_number(binding_, syntax.parts[1]);
    } else if (const auto ends = binding_.pair(node)) {
      variable.low = ends->x;
      variable.high = ends->y;
    }
    if (!(variable.low <= variable.high))
      throw Mistake{node.span, "a range goes from its lower end to its higher"};
  }

  fuzzy::Variable variable(const Node& node) {
    complete_ &= node.usable() && node["terms"].form != Node::Form::broken;
    fuzzy::Variable result{node.key};
    if (node["range"].syntax) binding_.attempt([&] { read_range(node["range"], result); });
    result.terms = terms_of(binding_, node["terms"], names_);
    result.clamp = binding_.flag(node["clamp"]);
    result.enabled = is_enabled(node);
    result.about = node["about"].text;
    result.site = node.key_span;
    return result;
  }

  fuzzy::Output output(const Node& node) {
    fuzzy::Output result{variable(node)};
    result.defuzzifier = choice_in<fuzzy::Defuzzifier>(node["defuzzify"]);
    result.aggregation = choice_in<fuzzy::Disjunction>(node["aggregate"]);
    result.merge = choice_in<fuzzy::Merge>(node["merge"]);
    result.weighting = choice_in<fuzzy::Weighting>(node["weighting"]);
    result.sample_at = choice_in<fuzzy::SampleAt>(node["sample_at"]);
    const bool at_ends = result.sample_at == fuzzy::SampleAt::ends ||
                         result.sample_at == fuzzy::SampleAt::trapezoids;
    result.samples = static_cast<std::uint32_t>(
        binding_.number(node["samples"], 0, Bounds::count(at_ends ? 2 : 1, fuzzy::max_samples)));
    result.hold = binding_.flag(node["hold"]);
    result.fallback = std::isfinite(result.variable.low) ? result.variable.low : fuzzy::no_value;
    if (const auto& fallback = node["default"].syntax) {
      binding_.attempt([&] {
        result.fallback = fallback->form == Syntax::Form::none ? fuzzy::no_value
                                                               : any_number(binding_, *fallback);
      });
    }
    return result;
  }

  Binding& binding_;
  const Node& node_;
  fuzzy::System system_;
  FormulaNames names_;
  bool complete_ = true;
};

std::optional<std::uint32_t> add_system(Binding& binding, const fuzzy::System& system,
                                        expr::Program givens) {
  try {
    binding.model.systems.push_back({fuzzy::Engine(system), std::move(givens)});
  } catch (const fuzzy::Unsound& error) {
    binding.diagnostics.error(error.site.length > 0 ? error.site : system.site, error.what());
    return std::nullopt;
  }
  binding.callable_systems.push_back(
      spec::with_identifiers({system.name, system.inputs, system.outputs}));
  return static_cast<std::uint32_t>(binding.model.systems.size() - 1);
}

/// The file's author did not know the language, so its words are not theirs to take.
bool is_free(const Binding& binding, const std::string& name) {
  return !binding.systems.contains(name) && !Compiler::is_function(name) &&
         !Compiler::is_built_in(name);
}

std::string stem_of(const Binding& binding, const spec::Import& import) {
  return std::filesystem::path(binding.model.files[import.file].name).stem().string();
}

/// A system from another tool's file goes by its own name, or else by the file's.
void add_import(Binding& binding, const spec::Import& import) {
  fuzzy::System system = import.system;
  system.site.file = import.file;
  if (system.name.empty()) system.name = stem_of(binding, import);
  const std::string wanted = spec::identifier(system.name);
  std::string name = wanted;
  if (!is_free(binding, name) && import.alone) name = spec::identifier(stem_of(binding, import));
  while (!is_free(binding, name)) name += '_';
  if (name != wanted && import.file != 0) {
    binding.diagnostics.warning(
        system.site, fmt::format("'{}' is taken, so this system is called '{}'", wanted, name));
  }
  if (name != wanted) system.name = name;
  binding.systems[name] = add_system(binding, system, {});
}

}  // namespace

void bind_fuzzy(Binding& binding, std::span<const spec::Import> imports) {
  for (const Node& node : binding.root["fuzzy"]) {
    auto bound = SystemBinder(binding, node).bind();
    binding.systems[node.key] =
        bound ? add_system(binding, bound->first, std::move(bound->second)) : std::nullopt;
  }
  std::vector<std::pair<std::string, std::optional<std::uint32_t>>> aliases;
  for (const spec::Import& import : imports) {
    const std::size_t number = binding.model.systems.size();
    add_import(binding, import);
    if (!import.alone || binding.model.systems.size() == number) continue;
    aliases.emplace_back(spec::identifier(stem_of(binding, import)), number);
  }
  for (const auto& [name, number] : aliases) {
    if (is_free(binding, name)) binding.systems[name] = number;
  }
}

}  // namespace fuzzysim::model
