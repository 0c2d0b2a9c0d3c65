#include "fuzzy/compile.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "fuzzy/builder.hpp"
#include "fuzzy/defuzzifiers.hpp"

namespace fuzzysim::fuzzy {
namespace {

Op op_of(Hedge hedge) {
  switch (hedge) {
    case Hedge::very: return Op::square;
    case Hedge::fairly: return Op::root;
    case Hedge::negation: break;
  }
  return Op::complement;
}

class Compiler {
 public:
  explicit Compiler(const System& system)
      : system_(system),
        builder_(system.inputs.size() + system.given_count),
        heights_(system.outputs.size()) {}

  Program compile() && {
    for (const Rule& rule : system_.rules) add_rule(rule);
    std::vector<Mean> means;
    for (std::size_t i = 0; i < system_.outputs.size(); ++i) {
      means.push_back(mean_of(system_.outputs[i], heights_[i]));
    }
    return std::move(builder_).finish(std::move(means));
  }

 private:
  /// By term and hedges: `very high` and `high` are two shapes, and their rules do not merge.
  using Heights = std::map<std::pair<std::uint32_t, std::vector<Hedge>>, Value>;

  void add_rule(const Rule& rule) {
    Value strength = truth_of(rule.condition);
    if (rule.weight != 1) {
      strength = builder_.binary(Op::product, strength, builder_.constant(rule.weight));
    }
    for (const Conclusion& conclusion : rule.conclusions) {
      Value& height = heights_[conclusion.output]
                          .try_emplace({conclusion.term, conclusion.hedges}, strength)
                          .first->second;
      height = builder_.binary(Op::greatest, height, strength);
    }
  }

  Value truth_of(const Condition& condition) {
    switch (condition.kind) {
      case Condition::Kind::all: return fold(Op::least, condition.parts, 1);
      case Condition::Kind::any: return fold(Op::greatest, condition.parts, 0);
      case Condition::Kind::hedged:
        return builder_.unary(op_of(condition.hedge), truth_of(condition.parts.front()));
      case Condition::Kind::given:
        return builder_.unary(Op::limit, Builder::input(system_.inputs.size() + condition.input));
      case Condition::Kind::is: break;
    }
    const auto [known, is_new] = memberships_.try_emplace({condition.input, condition.term});
    if (is_new) {
      const Term& term = system_.inputs[condition.input].terms[condition.term];
      known->second = builder_.curve(membership_curve(term), Builder::input(condition.input));
    }
    return known->second;
  }

  Value fold(Op op, std::span<const Condition> parts, float if_none) {
    if (parts.empty()) return builder_.constant(if_none);
    Value result = truth_of(parts.front());
    for (const Condition& part : parts.subspan(1)) {
      result = builder_.binary(op, result, truth_of(part));
    }
    return result;
  }

  Mean mean_of(const Output& output, const Heights& heights) {
    const Variable& variable = output.variable;
    std::vector<ClippedTerm> terms;
    for (const auto& [shape, height] : heights) {
      terms.push_back({&variable.terms[shape.first], shape.second, height});
    }

    Mean mean{.low = variable.low, .high = variable.high, .fallback = output.fallback};
    switch (output.defuzzifier) {
      case Defuzzifier::maxav: mean.mass = plateau_ends(output, terms, builder_); break;
      case Defuzzifier::centroid:
        mean.frame = Frame::of(variable);
        if (output.samples == 0) {
          mean.mass = exact_slabs(output, terms, builder_);
        } else {
          mean.mass = sample_terms(output, terms, builder_);
        }
        break;
    }
    return mean;
  }

  const System& system_;
  Builder builder_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Value> memberships_;  ///< By input and term.
  std::vector<Heights> heights_;                                          ///< By output.
};

}  // namespace

Program compile(const System& system) { return Compiler(system).compile(); }

}  // namespace fuzzysim::fuzzy
