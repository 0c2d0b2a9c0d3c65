#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fuzzy/membership.hpp"
#include "inspect/flaws.hpp"

namespace fuzzysim::inspect {
namespace {

using fuzzy::Condition;
using fuzzy::Variable;
using Kind = Condition::Kind;

/// How the rules use a variable.
struct Use {
  std::vector<bool> terms;
  bool needed = false;   ///< Some rule asks for a term of it with no other input as an alternative.
  bool negated = false;  ///< Some rule speaks for where a term of it does not hold.
};

struct Uses {
  explicit Uses(const fuzzy::System& system) {
    for (const Variable& input : system.inputs)
      inputs.push_back({std::vector<bool>(input.terms.size())});
    for (const auto& output : system.outputs) {
      outputs.push_back({std::vector<bool>(output.variable.terms.size())});
    }
    for (const fuzzy::RuleBlock& block : system.blocks) {
      for (const fuzzy::Rule& rule : block.rules) {
        note(rule.condition, false, false);
        for (const auto& conclusion : rule.conclusions) {
          outputs[conclusion.output].terms[conclusion.term] = true;
        }
      }
    }
  }

  void note(const Condition& condition, bool optional, bool negated) {
    if (condition.kind == Kind::output_is) outputs[condition.variable].terms[condition.term] = true;
    if (condition.kind == Kind::is) {
      Use& use = inputs[condition.variable];
      use.terms[condition.term] = true;
      use.needed |= !optional;
      use.negated |= negated;
    }
    if (condition.kind == Kind::any && !optional) {
      std::vector<std::uint32_t> read;
      list_inputs(condition, read);
      optional = std::adjacent_find(read.begin(), read.end(), std::not_equal_to()) != read.end();
    }
    if (condition.kind == Kind::hedged && condition.hedge == fuzzy::Hedge::negation) {
      negated = !negated;
    }
    for (const Condition& part : condition.parts) note(part, optional, negated);
  }

  std::vector<Use> inputs;
  std::vector<Use> outputs;
};

bool measurable(const Variable& input) {
  return input.enabled && !input.terms.empty() &&
         std::none_of(input.terms.begin(), input.terms.end(), [](const fuzzy::Term& term) {
           return term.shape == fuzzy::Shape::linear || fuzzy::reads_variables(term);
         });
}

double membership_sum(const Variable& input, double x) {
  double sum = 0;
  for (const fuzzy::Term& term : input.terms) sum += fuzzy::membership(term, x);
  return sum;
}

/// Where the memberships end, between a point without any and one with some.
double edge_of_gap(const Variable& input, double inside, double outside) {
  const double start = inside;
  const double close = 1e-4 * std::abs(outside - inside);
  for (int i = 0; i < 20; ++i) {
    const double middle = (inside + outside) / 2;
    (membership_sum(input, middle) == 0 ? inside : outside) = middle;
  }
  return std::abs(inside - start) < close ? start : round_to(inside, round_step(close));
}

std::string stretch(double low, double high) {
  return low == high ? "at " + brief(low) : fmt::format("from {} to {}", brief(low), brief(high));
}

void find_gaps(const Variable& input, const Axis& axis, Findings& findings) {
  constexpr std::size_t most_listed = 4;
  const std::vector<double>& points = axis.points;
  std::vector<std::string> gaps;
  std::size_t count = 0;
  std::size_t after_covered = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (membership_sum(input, points[i]) == 0) continue;
    if (after_covered > 0 && after_covered < i && ++count <= most_listed) {
      gaps.push_back(stretch(edge_of_gap(input, points[after_covered], points[after_covered - 1]),
                             edge_of_gap(input, points[i - 1], points[i])));
    }
    after_covered = i + 1;
  }
  if (count == 0) return;
  if (count > most_listed) gaps.push_back(fmt::format("and {} more", count - most_listed));
  findings.add(input.site, fmt::format("the terms of '{}' leave {} {}", input.name,
                                       count == 1 ? "a gap" : "gaps", fmt::join(gaps, ", ")));
}

bool outside_range(const fuzzy::Term& term, const Variable& variable, Interval within) {
  constexpr std::size_t most_parameters = 1000;
  if (!is_fixed(term) || is_value(term) || term.parameters.size() > most_parameters) return false;
  const double far = 1e3 * within.width();
  if (within.low != variable.low) within.low -= far;
  if (within.high != variable.high) within.high += far;
  const std::vector<double> points = test_points(corners(term), within);
  // A smooth term never quite reaches 0.
  const double negligible = term.shape >= fuzzy::Shape::gaussian ? 1e-9 : 0;
  return std::all_of(points.begin(), points.end(),
                     [&](double x) { return fuzzy::membership(term, x) <= negligible; });
}

void check_terms(const Variable& variable, const Use& use, bool are_sets, bool may_be_given,
                 Findings& findings) {
  const bool none_used = std::find(use.terms.begin(), use.terms.end(), true) == use.terms.end();
  if (none_used && !may_be_given && !variable.terms.empty()) {
    findings.add(variable.site, fmt::format("no rule uses any term of '{}'", variable.name));
  }
  const Interval within = extent(variable);
  for (std::size_t t = 0; t < variable.terms.size(); ++t) {
    const fuzzy::Term& term = variable.terms[t];
    if (are_sets && outside_range(term, variable, within)) {
      findings.add(
          term.site,
          fmt::format("the term '{}' lies wholly outside the range of '{}', {} to {}", term.name,
                      variable.name, brief(variable.low), brief(variable.high)));
    }
    if (!use.terms[t] && !none_used && !may_be_given) {
      findings.add(term.site,
                   fmt::format("no rule uses the term '{}' of '{}'", term.name, variable.name));
    }
  }
}

/// A given truth is only text here, and might ask for any term of an input that it names.
bool named_in_given(const fuzzy::System& system, const Variable& input) {
  return std::any_of(system.givens.begin(), system.givens.end(), [&](const std::string& text) {
    return text.find(input.name) != std::string::npos;
  });
}

}  // namespace

void find_term_flaws(const fuzzy::System& system, std::span<const Axis> axes, Findings& findings) {
  const Uses uses(system);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const Variable& input = system.inputs[i];
    const Use& use = uses.inputs[i];
    if (!input.enabled) continue;
    // Rules that only say "or food is rancid", or that say "not", allow for a gap.
    if (use.needed && !use.negated && measurable(input) && !axes[i].discrete) {
      find_gaps(input, axes[i], findings);
    }
    check_terms(input, use, true, named_in_given(system, input), findings);
  }
  for (std::size_t o = 0; o < system.outputs.size(); ++o) {
    const fuzzy::Output& output = system.outputs[o];
    if (!output.variable.enabled) continue;
    // A weighted output takes no notice of its range.
    check_terms(output.variable, uses.outputs[o], !is_weighted(output), false, findings);
  }
}

void find_uneven_sum(const Variable& input, const Axis& axis, Findings& findings) {
  constexpr double tolerance = 0.005;  // Allows for corners written as 0.333 and 0.667.
  if (!measurable(input)) return;
  const std::vector<double>& points = axis.points;
  std::vector<double> errors;
  errors.reserve(points.size());
  for (const double x : points) errors.push_back(std::abs(membership_sum(input, x) - 1));
  const auto off = [&](std::size_t i) { return i < errors.size() && errors[i] > tolerance; };

  std::size_t worst = errors.size();
  for (std::size_t i = 0; i < errors.size(); ++i) {
    // Where two vertical edges meet, both terms hold at that one value, which does no harm.
    const bool shared_edge = !axis.discrete && !off(i - 1) && !off(i + 1) && errors[i] == 1;
    if (!off(i) || shared_edge) continue;
    if (worst == errors.size() || errors[i] > errors[worst] + 1e-9) worst = i;
  }
  if (worst == errors.size()) return;

  std::size_t first = worst;
  std::size_t last = worst;
  while (off(first - 1)) --first;
  while (off(last + 1)) ++last;
  const std::string where =
      axis.discrete ? ""
                    : fmt::format(" between {} and {}", brief(points[first - (first > 0 ? 1 : 0)]),
                                  brief(points[std::min(last + 1, points.size() - 1)]));
  findings.add(
      input.site,
      fmt::format("the memberships of '{}' do not sum to 1{}: at {} they sum to {}", input.name,
                  where, brief(points[worst]), brief(membership_sum(input, points[worst]), 3)));
}

}  // namespace fuzzysim::inspect
