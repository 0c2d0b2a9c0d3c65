#include <fmt/format.h>

#include "model/compiler.hpp"
#include "model/stages.hpp"
#include "model/terms.hpp"

namespace fuzzysim::model {
namespace {

using Form = Syntax::Form;
using fuzzy::Condition;

constexpr std::size_t max_rules = 100'000;

class SystemBinder {
 public:
  SystemBinder(Binding& binding, const Node& node)
      : binding_(binding), node_(node), givens_(binding, std::nullopt) {
    system_.name = node.key;
  }

  std::optional<FuzzySystem> bind() {
    const std::size_t errors_before = binding_.diagnostics.error_count();
    if (!declare_variables()) return std::nullopt;
    const Node& rules = node_["rules"];
    if (rules.children.size() > max_rules) {
      binding_.diagnostics.error(rules.key_span,
                                 fmt::format("this is over the limit of {} rules", max_rules));
      return std::nullopt;
    }
    for (const Node& written : rules) {
      if (written.syntax) binding_.attempt([&] { system_.rules.push_back(rule(*written.syntax)); });
    }
    if (binding_.diagnostics.error_count() != errors_before) return std::nullopt;
    system_.given_count = static_cast<std::uint32_t>(given_truths_.size());
    try {
      return FuzzySystem{fuzzy::Engine(system_), givens_.finish(given_truths_)};
    } catch (const InputError& error) {
      binding_.diagnostics.error(node_.key_span, error.what());
      return std::nullopt;
    }
  }

 private:
  bool declare_variables() {
    for (const char* key : {"inputs", "outputs"}) {
      const Node& list = node_[key];
      if (list.usable() && list.children.empty()) {
        binding_.diagnostics.error(list.key_span,
                                   fmt::format("'{}' needs at least one variable", key));
      }
      complete_ &= !list.children.empty();
    }
    for (const Node& input : node_["inputs"]) system_.inputs.push_back(variable(input));
    for (const Node& written : node_["outputs"]) system_.outputs.push_back(output(written));
    for (std::uint32_t i = 0; i < system_.inputs.size(); ++i) {
      const fuzzy::Variable& input = system_.inputs[i];
      inputs_[input.name] = i;
      givens_.define(input.name, {{Type::number, nullptr, &input.terms}, givens_.code().input(i)});
    }
    for (const Node& written : node_["outputs"]) {
      outputs_.emplace(written.key, outputs_.size());
      if (!inputs_.contains(written.key)) continue;
      binding_.diagnostics.error(written.key_span,
                                 fmt::format("'{}' is already an input", written.key));
    }
    return complete_;
  }

  fuzzy::Variable variable(const Node& node) {
    complete_ &= node["terms"].usable();
    const Point range = binding_.range(node["range"]).value_or(Point{0, 1});
    if (range.x == range.y) binding_.diagnostics.error(node["range"].span, "this range is empty");
    return {node.key, range.x, range.y, terms_of(binding_, node["terms"])};
  }

  fuzzy::Output output(const Node& node) {
    fuzzy::Output result{variable(node)};
    if (node["defuzzify"].text == "maxav") result.defuzzifier = fuzzy::Defuzzifier::maxav;
    if (node["aggregate"].text == "sum") result.aggregation = fuzzy::Aggregation::sum;
    const bool at_ends = node["sample_at"].text == "ends";
    if (at_ends) result.sample_at = fuzzy::SampleAt::ends;
    if (node["sample_at"].usable() && !node["samples"].present()) {
      binding_.diagnostics.error(node["sample_at"].key_span, "'sample_at' needs 'samples'");
    }
    result.samples = static_cast<std::uint32_t>(
        binding_.number(node["samples"], 0, Bounds::count(at_ends ? 2 : 1, fuzzy::max_samples)));
    result.fallback = binding_.single(node["default"], result.variable.low);
    return result;
  }

  fuzzy::Rule rule(const Syntax& syntax) {
    fuzzy::Rule result{condition(syntax.parts[0])};
    for (const Syntax& part : std::span(syntax.parts).subspan(1)) {
      if (part.form == Form::is) {
        result.conclusions.push_back(conclusion(part));
        continue;
      }
      const double weight = Compiler::constant_number(binding_, part.parts[0]);
      require_within(weight, Bounds::from(0, 1), "with", part.parts[0].span);
      result.weight = static_cast<float>(weight);
    }
    return result;
  }

  fuzzy::Conclusion conclusion(const Syntax& is) {
    const Syntax& name = is.parts.front();
    const auto found = outputs_.find(name.text);
    if (found == outputs_.end()) {
      throw Mistake{name.span, fmt::format("no output '{}' in '{}'", name.text, system_.name),
                    binding_.suggest(name.text, node_["outputs"].keys())};
    }
    if (is.parts.back().form != Form::name)
      throw Mistake{is.parts.back().span, "expected the name of a term"};
    const Terms& terms = system_.outputs[found->second].variable.terms;
    return {found->second, term_index(binding_, terms, is.parts.back()), hedges_of(is)};
  }

  static Condition hedged(fuzzy::Hedge hedge, Condition inner) {
    Condition result{Condition::Kind::hedged, 0, 0, hedge};
    result.parts.push_back(std::move(inner));
    return result;
  }

  Condition condition(const Syntax& syntax) {
    if (syntax.form == Form::negation)
      return hedged(fuzzy::Hedge::negation, condition(syntax.parts[0]));
    if (syntax.form == Form::chain && (syntax.operators[0] == expr::Operator::both ||
                                       syntax.operators[0] == expr::Operator::either)) {
      Condition result{syntax.operators[0] == expr::Operator::both ? Condition::Kind::all
                                                                   : Condition::Kind::any};
      for (const Syntax& part : syntax.parts) result.parts.push_back(condition(part));
      return result;
    }
    if (syntax.form == Form::is && syntax.parts.front().form == Form::name &&
        syntax.parts.back().form == Form::name && inputs_.contains(syntax.parts.front().text)) {
      const std::uint32_t input = inputs_.at(syntax.parts.front().text);
      Condition result{Condition::Kind::is, input,
                       term_index(binding_, system_.inputs[input].terms, syntax.parts.back())};
      std::vector<fuzzy::Hedge> hedges = hedges_of(syntax);
      for (; !hedges.empty(); hedges.pop_back()) result = hedged(hedges.back(), std::move(result));
      return result;
    }
    given_truths_.push_back(givens_.truth(syntax));
    return {Condition::Kind::given, static_cast<std::uint32_t>(given_truths_.size() - 1)};
  }

  Binding& binding_;
  const Node& node_;
  fuzzy::System system_;
  bool complete_ = true;  ///< Whether the variables are sound enough to check rules against.
  std::map<std::string, std::uint32_t> inputs_;
  std::map<std::string, std::uint32_t> outputs_;
  Compiler givens_;
  std::vector<Id> given_truths_;
};

}  // namespace

void bind_fuzzy(Binding& binding) {
  for (const Node& node : binding.root["fuzzy"]) {
    std::optional<std::uint32_t>& number = binding.systems[node.key];
    if (auto system = SystemBinder(binding, node).bind()) {
      number = static_cast<std::uint32_t>(binding.model.systems.size());
      binding.model.systems.push_back(std::move(*system));
    }
  }
}

}  // namespace fuzzysim::model
