#include "spec/identifiers.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/text.hpp"
#include "expr/lexer.hpp"

namespace fuzzysim::spec {
namespace {

/// Names that are sound already are kept, whatever comes before them.
void make_distinct(const std::vector<std::string*>& names) {
  std::set<std::string> taken;
  std::vector<std::string*> rest;
  for (std::string* name : names) {
    if (identifier(*name) != *name || !taken.insert(*name).second) rest.push_back(name);
  }
  std::map<std::string, int> repeats;
  for (std::string* name : rest) {
    const std::string base = identifier(*name);
    *name = base;
    while (!taken.insert(*name).second) *name = fmt::format("{}_{}", base, 1 + ++repeats[base]);
  }
}

}  // namespace

std::string identifier(std::string_view text) {
  std::string name(text);
  for (char& c : name) {
    if (!expr::is_name(std::string{'_', c})) c = '_';
  }
  if (name.empty() || (name[0] >= '0' && name[0] <= '9')) name.insert(name.begin(), '_');
  // YAML has no key called null.
  if (expr::is_reserved(name) || lower(name) == "null") name += '_';
  return name;
}

fuzzy::System with_identifiers(fuzzy::System system) {
  system.name = identifier(system.name);
  std::vector<std::string*> variables;
  const auto add = [&](fuzzy::Variable& variable) {
    variables.push_back(&variable.name);
    std::vector<std::string*> terms;
    terms.reserve(variable.terms.size());
    for (fuzzy::Term& term : variable.terms) terms.push_back(&term.name);
    make_distinct(terms);
  };
  for (fuzzy::Variable& input : system.inputs) add(input);
  for (fuzzy::Output& output : system.outputs) add(output.variable);
  make_distinct(variables);
  return system;
}

}  // namespace fuzzysim::spec
