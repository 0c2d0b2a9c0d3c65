#include "formats/fis_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace fuzzysim::formats::fis {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Where the first of `marks` is that is not within quotes or brackets.
std::size_t find_outside(std::string_view text, std::string_view marks) {
  char closer = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (closer != 0) {
      if (text[i] == closer) closer = 0;
    } else if (marks.find(text[i]) != npos) {
      return i;
    } else if (text[i] == '\'' || text[i] == '[') {
      closer = text[i] == '[' ? ']' : '\'';
    }
  }
  return npos;
}

std::string_view unwrapped(std::string_view text) {
  text = stripped(text);
  if (text.size() >= 2 && ((text.front() == '\'' && text.back() == '\'') ||
                           (text.front() == '[' && text.back() == ']'))) {
    return stripped(text.substr(1, text.size() - 2));
  }
  return text;
}

class Divider {
 public:
  explicit Divider(const SourceText& source) : source_(source) {}

  Document divide() {
    for (const std::string_view whole : split(source_.text, "\n")) {
      const std::string_view line = stripped(without_comment(whole));
      if (line.empty()) continue;
      if (line.starts_with('[')) {
        open(line);
      } else if (in_rules_) {
        document_.rules.push_back(line);
      } else if (section_) {
        add_entry(line);
      } else {
        source_.expected("[System]", line);
        section_ = &ignored_;
      }
    }
    note_marks();
    if (of_octave_) document_.dialect = octave;
    if (of_fuzzylite_) document_.dialect = fuzzylite;
    return std::move(document_);
  }

 private:
  std::string_view without_comment(std::string_view line) {
    const std::size_t start = find_outside(line, "#%/");
    if (start == npos || (line[start] == '/' && !line.substr(start).starts_with("//"))) return line;
    of_octave_ |= line[start] == '#';
    of_fuzzylite_ |= line.find("generated with fuzzylite", start) != npos;
    return line.substr(0, start);
  }

  void open(std::string_view line) {
    const std::string name = lower(unwrapped(line));
    in_rules_ = name == "rules";
    section_ = &ignored_;
    if (name == "system") {
      if (!document_.system.head.empty()) source_.error(line, "a FIS file holds only one system");
      section_ = &document_.system;
    } else if (name.starts_with("input") || name.starts_with("output")) {
      const bool input = name.starts_with("input");
      std::vector<Section>& list = input ? document_.inputs : document_.outputs;
      section_ = &list.emplace_back();
      if (trim(std::string_view(name).substr(input ? 5 : 6)) != std::to_string(list.size())) {
        source_.expected(fmt::format("[{}{}]", input ? "Input" : "Output", list.size()), line);
      }
    } else if (!in_rules_) {
      source_.expected("[System], [Input1], [Output1] or [Rules]", line);
    }
    section_->head = line;
  }

  void add_entry(std::string_view line) {
    if (section_ == &ignored_) return;
    const std::size_t equals = line.find('=');
    if (equals == npos) {
      source_.expected("Key=value", line);
      return;
    }
    const std::string_view key = stripped(line.substr(0, equals));
    const std::string_view value = line.substr(equals + 1);
    if (section_ != &document_.system && same_but_for_case(key.substr(0, 2), "MF")) {
      add_term(key, stripped(value));
    } else {
      section_->entries.push_back({key, unwrapped(value)});
    }
  }

  void add_term(std::string_view key, std::string_view value) {
    TermEntry& term = section_->terms.emplace_back();
    term.key = key;
    if (trim(key.substr(2)) != std::to_string(section_->terms.size())) {
      source_.expected(fmt::format("MF{}", section_->terms.size()), key);
    }
    const std::size_t colon = find_outside(value, ":");
    const std::size_t bracket = value.find('[', colon);
    if (bracket == npos || !value.ends_with(']')) {
      source_.expected("'name':'function',[parameters]", value);
      return;
    }
    // fuzzylite leaves the closing quote off binarymf.
    const auto function = split(value.substr(colon + 1, bracket - colon - 1), " \t',");
    if (function.size() != 1) {
      source_.expected("'name':'function',[parameters]", value);
      return;
    }
    term = {key, unwrapped(value.substr(0, colon)), function[0], unwrapped(value.substr(bracket))};
  }

  template <class Meaning>
  void note_word(std::span<const Word<Meaning>> words, std::string_view name) {
    if (const auto* word = find(words, name)) {
      of_fuzzylite_ |= word->known_to == fuzzylite;
      of_octave_ |= (word->known_to & matlab) == 0;
    }
  }

  void note_variable(const Section& section) {
    for (const Entry& entry : section.entries) {
      of_fuzzylite_ |= entry.is("Enabled") || entry.is("Default") || entry.is("LockPrevious") ||
                       entry.is("LockValid") || entry.is("LockRange");
    }
    for (const TermEntry& term : section.terms) note_word(functions(), term.function);
  }

  void note_rule(std::string_view rule) {
    for (const std::string_view field : rule_fields(rule.substr(0, rule.find('(')))) {
      const double index = std::abs(parse_number(field).value_or(0));
      const double hundredths = std::round((index - std::floor(index)) * 100);
      of_fuzzylite_ |= hundredths == 1 || hundredths == any_hundredths;
      of_octave_ |= hundredths != 0 && rule.find('(') != npos;
    }
  }

  void note_marks() {
    for (const Entry& entry : document_.system.entries) {
      if (entry.is("Version")) {
        of_fuzzylite_ |= parse_number(entry.value).value_or(0) >= 5;
      } else if (entry.is("Type")) {
        const std::string type = lower(entry.value);
        of_fuzzylite_ |= type.ends_with("tsukamoto") || type == "hybrid" || type == "unknown" ||
                         type == "larsen" || type == "takagi-sugeno";
      } else if (!entry.is("Name")) {
        note_word(conjunctions(), entry.value);
        note_word(disjunctions(), entry.value);
      }
    }
    for (const Section& section : document_.inputs) note_variable(section);
    for (const Section& section : document_.outputs) note_variable(section);
    for (const std::string_view rule : document_.rules) note_rule(rule);
  }

  const SourceText& source_;
  Document document_;
  Section ignored_;
  Section* section_ = nullptr;
  bool in_rules_ = false;
  bool of_octave_ = false;
  bool of_fuzzylite_ = false;
};

}  // namespace

const Entry* Section::find(std::string_view key) const {
  const auto entry = std::ranges::find_if(entries, [&](const Entry& e) { return e.is(key); });
  return entry == entries.end() ? nullptr : &*entry;
}

Document divide(const SourceText& source) { return Divider(source).divide(); }

}  // namespace fuzzysim::formats::fis
