#include "formats/fll_values.hpp"

#include <algorithm>

#include "formats/fll.hpp"
#include "formats/fuzzylite_names.hpp"

namespace fuzzysim::formats {
namespace {

/// Takes the first word off `text`. At the end it is empty, but still has a place.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = stripped(text.substr(word.size()));
  return word;
}

bool is_none(std::string_view value) { return value.empty() || same_but_for_case(value, "none"); }

template <class Enum>
std::optional<Enum> choose(const SourceText& source, std::string_view word, std::string_view what) {
  const auto choice = from_fuzzylite<Enum>(word);
  if (!choice) {
    source.expected(
        what, word,
        source.diagnostics.full() ? "" : suggestion_or_list(word, fuzzylite_names<Enum>()));
  }
  return choice;
}

void require_end(const SourceText& source, std::string_view rest) {
  if (!rest.empty()) source.expected("the end of the line", rest);
}

}  // namespace

bool FllValues::truth(std::string_view value) const {
  if (same_but_for_case(value, "false")) return false;
  if (!same_but_for_case(value, "true")) source.expected("true or false", value);
  return true;
}

void FllValues::range(std::string_view value, fuzzy::Variable& variable) const {
  std::string_view rest = value;
  const auto low = source.number(take_word(rest));
  const auto high = source.number(take_word(rest));
  require_end(source, rest);
  if (!low || !high) return;
  variable.low = *low;
  variable.high = *high;
  const bool ordered = *low <= *high;
  if (!ordered) source.expected("the low end and then the high end", value);
}

std::optional<fuzzy::Conjunction> FllValues::conjunction(std::string_view value) const {
  if (is_none(value)) return std::nullopt;
  return choose<fuzzy::Conjunction>(source, value, "a T-norm").value_or(fuzzy::Conjunction::min);
}

std::optional<fuzzy::Disjunction> FllValues::disjunction(std::string_view value) const {
  if (is_none(value)) return std::nullopt;
  return choose<fuzzy::Disjunction>(source, value, "an S-norm").value_or(fuzzy::Disjunction::max);
}

bool FllValues::defuzzifier(std::string_view value, fuzzy::Output& output) const {
  if (is_none(value)) return false;
  const auto method = choose<fuzzy::Defuzzifier>(source, take_word(value), "a defuzzifier");
  output.defuzzifier = method.value_or(fuzzy::Defuzzifier::weighted_average);
  output.samples = is_weighted(output) ? 0 : fuzzylite_samples;
  if (!method || value.empty()) return true;
  const std::string_view parameter = take_word(value);
  if (is_weighted(output)) {
    output.weighting = choose<fuzzy::Weighting>(source, parameter, "a way of weighting")
                           .value_or(output.weighting);
  } else {
    output.samples = source.count(parameter, 1, fuzzy::max_samples).value_or(output.samples);
  }
  require_end(source, value);
  return true;
}

fuzzy::Activation FllValues::activation(std::string_view value) const {
  using Method = fuzzy::Activation::Method;
  fuzzy::Activation result;
  if (is_none(value)) return result;
  const auto method = choose<Method>(source, take_word(value), "an activation method");
  result.method = method.value_or(Method::general);
  if (!method || value.empty()) return result;
  if (method == Method::threshold) {
    const std::string_view symbol = take_word(value);
    const auto is_it = [&](const auto& entry) { return entry.first == symbol; };
    if (std::ranges::none_of(fll_comparisons, is_it)) {
      source.expected("<, <=, ==, !=, >= or >", symbol);
      return result;
    }
    result.comparison = std::ranges::find_if(fll_comparisons, is_it)->second;
  } else if (method != Method::general && method != Method::proportional) {
    result.count = source.count(take_word(value), 0, INT32_MAX).value_or(1);
  }
  if (method == Method::threshold || method == Method::first || method == Method::last) {
    result.threshold = source.number(take_word(value)).value_or(0);
  }
  require_end(source, value);
  return result;
}

fuzzy::Term FllValues::term(std::string_view value, std::size_t input_count, std::size_t variable,
                            const FormulaReader& formulas) const {
  std::string_view rest = value;
  const std::string_view name = take_word(rest);
  const std::string_view kind = take_word(rest);
  const auto shape = choose<fuzzy::Shape>(source, kind, "a class of term, such as Triangle");
  fuzzy::Term result;
  if (shape == fuzzy::Shape::formula) {
    result.shape = *shape;
    result.parameters.push_back(formulas.read(rest, variable));
  } else if (shape) {
    const std::size_t errors = source.diagnostics.error_count();
    std::vector<double> numbers;
    while (!rest.empty()) numbers.push_back(source.number(take_word(rest)).value_or(0));
    if (source.diagnostics.error_count() == errors) {
      result =
          fuzzylite_term(source, kind, *shape, std::move(numbers), input_count).value_or(result);
    }
  }
  result.name = name;
  result.site = source.span(value);
  return result;
}

}  // namespace fuzzysim::formats
