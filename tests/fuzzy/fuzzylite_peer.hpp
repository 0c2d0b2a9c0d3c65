// The same system in libfuzzylite, where that is installed. It owes nothing to our FLL writer.
#pragma once

#ifdef FUZZYSIM_HAVE_FUZZYLITE

#include <fl/Headers.h>
#include <fmt/format.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "fuzzy/words.hpp"

namespace fuzzysim::fuzzy {

/// The system must be one that fuzzylite can hold.
class FuzzylitePeer {
 public:
  explicit FuzzylitePeer(const System& system) {
    for (std::size_t i = 0; i < system.inputs.size(); ++i) {
      add_variable(fmt::format("InputVariable: in{}", i), system.inputs[i]);
    }
    for (std::size_t i = 0; i < system.outputs.size(); ++i) add_output(i, system.outputs[i]);
    for (const RuleBlock& block : system.blocks) add_block(block);
    engine_.reset(fl::FllImporter().fromString(text_));
  }

  const std::string& text() const { return text_; }

  void process(std::span<const double> row) {
    for (std::size_t i = 0; i < row.size(); ++i) engine_->getInputVariable(i)->setValue(row[i]);
    engine_->process();
  }
  double output(std::size_t index) const { return engine_->getOutputVariable(index)->getValue(); }
  bool has_fired(std::size_t index) const {
    return !engine_->getOutputVariable(index)->fuzzyOutput()->isEmpty();
  }

 private:
  template <class Enum, class... Text>
  static std::string_view pick(Enum choice, Text... names) {
    return word_list(names...).at(static_cast<std::size_t>(choice));
  }
  static std::string_view name(Conjunction norm) {
    return pick(norm, "Minimum", "AlgebraicProduct", "BoundedDifference", "DrasticProduct",
                "EinsteinProduct", "HamacherProduct", "NilpotentMinimum");
  }
  static std::string_view name(Disjunction norm) {
    return pick(norm, "Maximum", "AlgebraicSum", "BoundedSum", "DrasticSum", "EinsteinSum",
                "HamacherSum", "NilpotentMaximum", "NormalizedSum", "UnboundedSum");
  }
  static std::string_view name(Hedge hedge) {
    return pick(hedge, "very ", "somewhat ", "not ", "extremely ", "seldom ");
  }
  static std::string_view name(Shape shape) {
    return pick(shape, "Discrete", "Triangle", "Trapezoid", "Rectangle", "Ramp", "Binary", "",
                "Gaussian", "GaussianProduct", "Bell", "Cosine", "Spike", "Concave", "Sigmoid",
                "SigmoidDifference", "SigmoidProduct", "SShape", "ZShape", "PiShape", "Constant",
                "Linear", "Function");
  }

  static std::string written(const Formula& formula) {
    if (formula.op == Formula::Op::number) return fmt::format("{}", formula.value);
    if (formula.op == Formula::Op::input) return fmt::format("in{}", formula.index);
    if (formula.op == Formula::Op::output) return fmt::format("out{}", formula.index);
    const std::string_view word = word_for(formula.op);
    if (formula.parts.empty()) return std::string(word);
    const std::string first = written(formula.parts[0]);
    if (formula.parts.size() == 1) return fmt::format("{}({})", word, first);
    const std::string second = written(formula.parts[1]);
    if (formula.op <= Formula::Op::power) return fmt::format("({} {} {})", first, word, second);
    return fmt::format("{}({}, {})", word, first, second);
  }

  static std::string written(const Condition& condition, const std::string& hedges = "") {
    using Kind = Condition::Kind;
    if (condition.kind == Kind::hedged) {
      return written(condition.parts[0], hedges + std::string(name(condition.hedge)));
    }
    if (condition.parts.empty()) {
      return fmt::format(
          "{}{} is {}{}", condition.kind == Kind::output_is ? "out" : "in", condition.variable,
          hedges, condition.kind == Kind::anything ? "any" : fmt::format("t{}", condition.term));
    }
    std::string text;
    for (const Condition& part : condition.parts) {
      if (!text.empty()) text += condition.kind == Kind::all ? " and " : " or ";
      text += written(part);
    }
    return fmt::format("({})", text);
  }

  void add_variable(const std::string& heading, const Variable& variable) {
    text_ += fmt::format("{}\nenabled: {}\nrange: {} {}\nlock-range: {}\n", heading,
                         variable.enabled, variable.low, variable.high, variable.clamp);
    for (std::size_t t = 0; t < variable.terms.size(); ++t) {
      const Term& term = variable.terms[t];
      text_ += fmt::format("term: t{} {}", t, name(term.shape));
      for (const Formula& parameter : term.parameters)
        text_ += fmt::format(" {}", written(parameter));
      if (term.height != 1) text_ += fmt::format(" {}", term.height);
      text_ += '\n';
    }
  }

  void add_output(std::size_t index, const Output& output) {
    add_variable(fmt::format("OutputVariable: out{}", index), output.variable);
    const std::string_view method =
        pick(output.defuzzifier, "Centroid", "", "Bisector", "MeanOfMaximum", "SmallestOfMaximum",
             "LargestOfMaximum", "WeightedAverage", "WeightedSum");
    const std::string detail =
        output.defuzzifier < Defuzzifier::weighted_average
            ? std::to_string(output.samples)
            : std::string(pick(output.weighting, "Automatic", "TakagiSugeno", "Tsukamoto"));
    text_ += fmt::format("aggregation: {}\ndefuzzifier: {} {}\ndefault: {}\nlock-previous: {}\n",
                         name(output.aggregation), method, detail, output.fallback, output.hold);
  }

  static std::string written(const Activation& how) {
    switch (how.method) {
      case Activation::Method::general: return "General";
      case Activation::Method::first: return fmt::format("First {} {}", how.count, how.threshold);
      case Activation::Method::last: return fmt::format("Last {} {}", how.count, how.threshold);
      case Activation::Method::highest: return fmt::format("Highest {}", how.count);
      case Activation::Method::lowest: return fmt::format("Lowest {}", how.count);
      case Activation::Method::proportional: return "Proportional";
      case Activation::Method::threshold: break;
    }
    const int comparison = static_cast<int>(how.comparison) - static_cast<int>(Formula::Op::lt);
    return fmt::format("Threshold {} {}", pick(comparison, "<", "<=", ">", ">=", "==", "!="),
                       how.threshold);
  }

  void add_block(const RuleBlock& block) {
    text_ += fmt::format(
        "RuleBlock: b\nenabled: {}\nconjunction: {}\ndisjunction: {}\nimplication: {}\n"
        "activation: {}\n",
        block.enabled, name(block.conjunction), name(block.disjunction), name(block.implication),
        written(block.activation));
    for (const Rule& rule : block.rules) {
      text_ += fmt::format("rule: if {}", written(rule.condition));
      std::string_view link = "then";
      for (const Conclusion& conclusion : rule.conclusions) {
        text_ += fmt::format(" {} out{} is ", link, conclusion.output);
        for (const Hedge hedge : conclusion.hedges) text_ += name(hedge);
        text_ += fmt::format("t{}", conclusion.term);
        link = "and";
      }
      text_ += fmt::format(" with {}\n", rule.weight);
    }
  }

  std::string text_ = "Engine: peer\n";
  std::unique_ptr<fl::Engine> engine_;
};

}  // namespace fuzzysim::fuzzy

#endif
