#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.hpp"
#include "formats/fis.hpp"
#include "formats/fis_document.hpp"
#include "formats/fis_rules.hpp"
#include "formats/fuzzylite_meaning.hpp"
#include "formats/fuzzylite_names.hpp"

namespace fuzzysim::formats {
namespace fis {
namespace {

using fuzzy::Disjunction;
using fuzzy::Output;
using fuzzy::Shape;

class Reader {
 public:
  explicit Reader(const SourceText& source)
      : source_(source), document_(divide(source)), dialect_(document_.dialect) {}

  fuzzy::System read() {
    const Section& head = document_.system;
    if (head.head.empty() || document_.outputs.empty()) {
      source_.error(source_.text.substr(0, 0),
                    fmt::format("expected a section [{}] in this file",
                                head.head.empty() ? "System" : "Output1"));
      return {};
    }
    check_keys(head,
               "Name Type Version NumInputs NumOutputs NumRules AndMethod OrMethod ImpMethod "
               "AggMethod DefuzzMethod DisableStructuralChecks");
    check_count(head, "NumInputs", document_.inputs.size());
    check_count(head, "NumOutputs", document_.outputs.size());
    check_count(head, "NumRules", document_.rules.size());
    system_.site = source_.span(head.head);
    if (const Entry* name = head.find("Name")) system_.name = name->value;
    read_variables();
    number_repeated_names(system_, source_.diagnostics);
    read_rules();
    if (dialect_ == fuzzylite) {
      carry_hedges(system_, source_.diagnostics);
    } else if (is_weighted(system_.outputs[0])) {
      settle_sugeno();
    }
    return std::move(system_);
  }

 private:
  void check_keys(const Section& section, std::string_view keys) const {
    const std::vector<std::string_view> words = split(keys);
    const std::vector<std::string> known(words.begin(), words.end());
    std::set<std::string> seen;
    for (const Entry& entry : section.entries) {
      if (std::ranges::none_of(words, [&](std::string_view word) { return entry.is(word); })) {
        source_.expected(fmt::format("a key of {}", in_quotes(section.head)), entry.key,
                         suggestion_or_list(entry.key, known));
      } else if (!seen.insert(lower(entry.key)).second) {
        source_.error(entry.key, fmt::format("{} is given twice", in_quotes(entry.key)));
      }
    }
  }

  void check_count(const Section& section, std::string_view key, std::size_t actual) const {
    const Entry* entry = section.find(key);
    if (entry == nullptr || parse_number(entry->value) == static_cast<double>(actual)) return;
    const std::string message =
        fmt::format("{} is {}, but the file has {}", key, in_quotes(entry->value), actual);
    if (dialect_ == fuzzylite) {
      source_.warning(entry->value, message);
    } else {
      source_.error(entry->value, message);
    }
  }

  template <class Meaning>
  const Word<Meaning>* choose(std::span<const Word<Meaning>> words, std::string_view name,
                              std::string_view what) const {
    const Word<Meaning>* word = find(words, name);
    if (word) return word;
    std::vector<std::string> known;
    for (const Word<Meaning>& each : words) known.emplace_back(each.name);
    source_.expected(what, name, source_.diagnostics.full() ? "" : suggestion_or_list(name, known));
    return nullptr;
  }

  template <class Meaning>
  Meaning method(std::string_view key, std::span<const Word<Meaning>> words, Meaning usual) const {
    const Entry* entry = document_.system.find(key);
    if (!entry || entry->value.empty()) return usual;
    if (const auto theirs = from_fuzzylite<Meaning>(entry->value)) return *theirs;
    const auto* word = choose(words, entry->value, fmt::format("a known {}", key));
    return word ? word->meaning : usual;
  }

  /// What all the outputs have in common.
  Output usual_output() {
    const Entry* type = document_.system.find("Type");
    sugeno_ = type != nullptr && lower(type->value).ends_with("sugeno");
    Output output;
    output.merge = fuzzy::Merge::rules;
    output.aggregation =
        method("AggMethod", disjunctions(), sugeno_ ? Disjunction::sum : Disjunction::max);
    output.defuzzifier =
        method("DefuzzMethod", defuzzifiers(),
               sugeno_ ? fuzzy::Defuzzifier::weighted_average : fuzzy::Defuzzifier::centroid);
    if (type && dialect_ != fuzzylite) {
      if (!sugeno_ && !same_but_for_case(type->value, "mamdani")) {
        source_.expected("mamdani or sugeno", type->value);
      } else if (sugeno_ != is_weighted(output)) {
        source_.error(type->value,
                      "a Sugeno system, and no other, has the DefuzzMethod wtaver or wtsum");
      }
    }
    if (is_weighted(output)) return output;
    output.samples = dialect_ == fuzzylite ? fuzzylite_samples : usual_samples;
    output.sample_at = usual_sample_at(dialect_);
    return output;
  }

  fuzzy::Variable declare(const Section& section, std::string_view keys) const {
    check_keys(section, keys);
    check_count(section, "NumMFs", section.terms.size());
    fuzzy::Variable variable;
    const Entry* name = section.find("Name");
    const Entry* range = section.find("Range");
    if (!name || name->value.empty() || !range) {
      source_.error(section.head, "expected this section to have a Name and a Range");
      return variable;
    }
    variable.name = name->value;
    variable.site = source_.span(name->value);
    variable.enabled = flag(section, "Enabled", true);
    variable.clamp = flag(section, "LockRange", false);
    const auto ends = numbers_in(range->value);
    if (ends && ends->size() == 2 && ends->front() <= ends->back()) {
      variable.low = ends->front();
      variable.high = ends->back();
    } else if (ends) {
      source_.expected("[low high]", range->value);
    }
    return variable;
  }

  bool flag(const Section& section, std::string_view key, bool usual) const {
    const Entry* entry = section.find(key);
    return entry ? source_.count(entry->value, 0, 1) == 1U : usual;
  }

  std::optional<std::vector<double>> numbers_in(std::string_view text) const {
    const std::size_t errors = source_.diagnostics.error_count();
    std::vector<double> numbers;
    for (const std::string_view word : split(text, " \t,")) {
      numbers.push_back(source_.number(word).value_or(0));
    }
    if (source_.diagnostics.error_count() != errors) return std::nullopt;
    return numbers;
  }

  void read_variables() {
    for (const Section& section : document_.inputs) {
      system_.inputs.push_back(declare(section, "Name Range NumMFs Enabled"));
    }
    const Output usual = usual_output();
    for (const Section& section : document_.outputs) {
      Output& output = system_.outputs.emplace_back(usual);
      output.variable =
          declare(section, "Name Range NumMFs Enabled Default LockPrevious LockValid LockRange");
      output.hold = flag(section, "LockPrevious", flag(section, "LockValid", false));
      const Entry* fallback = section.find("Default");
      output.fallback = fallback ? source_.number(fallback->value).value_or(0)
                                 : usual_fallback(dialect_, output.variable);
    }
    const FormulaReader formulas(source_, system_);
    std::size_t index = 0;
    const auto read_terms = [&](const Section& section, fuzzy::Variable& variable) {
      for (const TermEntry& entry : section.terms) {
        fuzzy::Term& term = variable.terms.emplace_back(shape_of(entry, formulas, index));
        term.name = entry.name.empty() ? entry.key : entry.name;
        term.site = source_.span(entry.key);
      }
      ++index;
    };
    for (std::size_t i = 0; i < system_.inputs.size(); ++i) {
      read_terms(document_.inputs[i], system_.inputs[i]);
    }
    for (std::size_t i = 0; i < system_.outputs.size(); ++i) {
      read_terms(document_.outputs[i], system_.outputs[i].variable);
      settle_weighting(system_.outputs[i]);
    }
  }

  fuzzy::Term shape_of(const TermEntry& entry, const FormulaReader& formulas,
                       std::size_t variable) const {
    fuzzy::Term term;
    if (entry.function.empty()) return term;  // It has been reported.
    const auto* word = choose(functions(), entry.function, "a membership function, such as trimf");
    if (!word) return term;
    term.shape = word->meaning.shape;
    if (term.shape == Shape::formula) {
      term.parameters.push_back(formulas.read(entry.parameters, variable));
      return term;
    }
    auto theirs = numbers_in(entry.parameters);
    if (!theirs || !has_its_numbers(entry, term.shape, *theirs)) return term;
    std::vector<double> ours = *theirs;
    if (const std::size_t count = parameter_count(term.shape); ours.size() >= count) {
      for (std::size_t i = 0; i < count; ++i) ours[i] = (*theirs)[word->meaning.place(i)];
    }
    if (word->known_to == matlab && ours.size() == 2 && ours[0] == ours[1]) {
      term.shape = Shape::step;
      ours[1] = word->name == "linsmf" ? fuzzy::infinity : -fuzzy::infinity;
    }
    term =
        fuzzylite_term(source_, entry.function, term.shape, std::move(ours), system_.inputs.size())
            .value_or(term);
    if (dialect_ == octave && changes_sign(term)) {
      source_.warning(entry.function,
                      "where this difference is negative its size is taken; Octave takes 0");
    }
    return term;
  }

  /// Only fuzzylite has heights and short linear terms. Old versions of MATLAB pad with zeros.
  bool has_its_numbers(const TermEntry& entry, Shape shape, std::vector<double>& numbers) const {
    if (dialect_ == fuzzylite) return true;
    const std::size_t needed =
        shape == Shape::linear ? system_.inputs.size() + 1 : parameter_count(shape);
    while (numbers.size() > needed && numbers.back() == 0) numbers.pop_back();
    if (numbers.size() == needed) return true;
    source_.expected(fmt::format("{} numbers for {}", needed, entry.function), entry.parameters);
    return false;
  }

  void read_rules() {
    fuzzy::RuleBlock& block = system_.blocks.emplace_back();
    block.site = system_.site;
    block.conjunction = method("AndMethod", conjunctions(),
                               sugeno_ ? fuzzy::Conjunction::product : fuzzy::Conjunction::min);
    block.disjunction =
        method("OrMethod", disjunctions(), sugeno_ ? Disjunction::probor : Disjunction::max);
    block.implication = method("ImpMethod", conjunctions(), fuzzy::Conjunction::min);
    if (document_.rules.size() > fuzzy::max_rules) {
      source_.error(document_.rules[fuzzy::max_rules],
                    fmt::format("a system may have {} rules at most", fuzzy::max_rules));
      return;
    }
    for (const std::string_view line : document_.rules) {
      if (auto rule = read_rule(source_, line, system_, dialect_)) {
        block.rules.push_back(std::move(*rule));
      }
    }
  }

  /// Has each rule conclude the first of the terms that are alike. True if two then share one.
  bool share_terms() {
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> first;
    bool shared = false;
    for (fuzzy::Rule& rule : system_.blocks[0].rules) {
      for (fuzzy::Conclusion& said : rule.conclusions) {
        const fuzzy::Term& term = system_.outputs[said.output].variable.terms[said.term];
        const auto [entry, fresh] =
            first.emplace(std::pair(said.output, value_key(term)), said.term);
        shared = shared || !fresh;
        if (dialect_ == octave) said.term = entry->second;
      }
    }
    return shared;
  }

  /// MATLAB weighs each rule. Octave first joins those of equal value by the AggMethod.
  void settle_sugeno() {
    const Disjunction aggregation = system_.outputs[0].aggregation;
    const Entry* entry = document_.system.find("AggMethod");
    const bool matters = entry != nullptr && aggregation != Disjunction::sum && share_terms();
    for (Output& output : system_.outputs) {
      if (matters && dialect_ == octave) {
        output.merge = fuzzy::Merge::terms;
      } else {
        output.aggregation = Disjunction::sum;
      }
    }
    if (matters && dialect_ == matlab) {
      source_.warning(entry->value,
                      "as in MATLAB, Sugeno rules with the same conclusion are summed",
                      "write 'sum'; or, for Octave's meaning, start the file with a # comment");
    } else if (matters && aggregation != Disjunction::max) {
      source_.expected("sum or max, to join Sugeno rules with the same conclusion", entry->value);
    }
  }

  const SourceText& source_;
  Document document_;
  Dialect dialect_;
  bool sugeno_ = false;
  fuzzy::System system_;
};

}  // namespace
}  // namespace fis

fuzzy::System read_fis(const SourceText& source) { return fis::Reader(source).read(); }

}  // namespace fuzzysim::formats
