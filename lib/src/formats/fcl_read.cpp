// Function blocks and their variables.
#include <fmt/format.h>

#include <set>

#include "core/text.hpp"
#include "formats/fcl.hpp"
#include "formats/fcl_draft.hpp"
#include "fuzzy/engine.hpp"
#include "fuzzy/validate.hpp"

namespace fuzzysim::formats {
namespace fcl {
namespace {

using Kind = Section::Kind;
using Role = Declared::Role;

void assign_role(Draft& draft, std::uint32_t place, Role role) {
  Declared& entry = draft.declared[place];
  entry.role = role;
  if (role == Role::local) return;
  if (role == Role::input) {
    entry.index = static_cast<std::uint32_t>(draft.system.inputs.size());
    draft.system.inputs.emplace_back();
  } else {
    entry.index = static_cast<std::uint32_t>(draft.system.outputs.size());
    draft.system.outputs.emplace_back();
    draft.outputs.push_back(place);
  }
  draft.variable(entry).name = entry.name;
  draft.variable(entry).site = draft.source.span(entry.name);
}

void declare(Draft& draft, std::string_view name, Role role) {
  if (draft.names.exactly(name)) {
    draft.source.error(name, fmt::format("{} is declared twice", in_quotes(name)));
    return;
  }
  const auto place = static_cast<std::uint32_t>(draft.declared.size());
  draft.names.add(name, place);
  draft.declared.emplace_back().name = name;
  assign_role(draft, place, role);
}

void set_range(Draft& draft, Declared& entry, double low, double high) {
  draft.variable(entry).low = low;
  draft.variable(entry).high = high;
  entry.has_range = true;
}

/// What follows RANGE.
void read_range(Cursor& cursor, Draft& draft, Declared& entry) {
  if (!cursor.peek().is("(")) cursor.expect_assignment();
  const bool bracketed = cursor.accept("(");
  const double low = cursor.number();
  cursor.expect("..");
  const double high = cursor.number();
  if (bracketed) cursor.expect(")");
  if (!(low < high)) cursor.fail(cursor.whole(), "expected a range that rises");
  set_range(draft, entry, low, high);
}

/// The standard gives inputs no range, so by custom it is in a comment: `(* RANGE(0 .. 10) *)`.
void read_range_comment(std::string_view comment, Draft& draft, Declared& input) {
  Diagnostics ignored;
  const SourceText source{comment, 0, ignored};
  const std::vector<Token> tokens = scan(source).tokens;
  if (tokens.empty() || !tokens[0].is("RANGE")) return;
  read_each(source, std::array{Tokens(tokens)}, [&](Cursor& cursor) {
    cursor.expect("RANGE");
    if (cursor.peek().is("(")) read_range(cursor, draft, input);
  });
}

void read_declaration(Cursor& cursor, Draft& draft, Role role) {
  const std::size_t first = draft.declared.size();
  do {
    declare(draft, cursor.word("the name of a variable"), role);
  } while (cursor.accept(","));
  cursor.expect(":");
  if (!cursor.peek().is_any({"REAL", "LREAL", "INT", "SINT", "DINT", "LINT", "UINT", "USINT",
                             "UDINT", "ULINT", "BOOL"})) {
    cursor.fail_expecting("REAL");
  }
  const std::string_view type = cursor.word("REAL");
  if (role == Role::output && !lower(type).ends_with("real")) {
    draft.source.warning(type, "outputs are not rounded, whatever their type");
  }
  if (!cursor.accept(":=")) return;
  const double initial = cursor.number();
  for (std::size_t i = first; i < draft.declared.size(); ++i) draft.declared[i].initial = initial;
}

void read_declarations(const Section& section, Draft& draft, Role role) {
  std::size_t first = draft.declared.size();  // Of those that the last statement declared.
  bool ranged = true;
  read_each(draft.source, section.statements, [&](Cursor& cursor) {
    if (cursor.peek().is("RANGE") && !cursor.peek(1).is_any({":", ","})) {
      if (ranged || role == Role::local) cursor.fail_expecting("a variable before this RANGE");
      ranged = true;
      for (std::size_t i = first; i < draft.declared.size(); ++i) {
        Cursor again = cursor;
        again.expect("RANGE");
        read_range(again, draft, draft.declared[i]);
        again.expect_end();
      }
      cursor.rest("a range");
      return;
    }
    first = draft.declared.size();
    ranged = false;
    read_declaration(cursor, draft, role);
    if (role == Role::input && draft.declared.size() == first + 1) {
      read_range_comment(cursor.closing_comment(), draft, draft.declared.back());
    }
  });
}

/// jFuzzyLogic declares what it has not met, and a local variable may be defuzzified.
void declare_subject(const Section& section, Draft& draft) {
  const Role role = section.kind == Kind::fuzzify ? Role::input : Role::output;
  if (section.name.empty()) return;
  const std::optional<std::uint32_t> place = draft.names.find(section.name);
  if (place) {
    if (draft.declared[*place].role == Role::local && role == Role::output)
      assign_role(draft, *place, role);
    return;
  }
  const std::string message = fmt::format("{} is not declared", in_quotes(section.name));
  const std::string hint = role == Role::input ? "add it to VAR_INPUT" : "add it to VAR_OUTPUT";
  if (draft.dialect == Dialect::jfuzzylogic) {
    draft.source.warning(section.name, message, hint);
  } else {
    draft.source.error(section.name, message, hint);
  }
  declare(draft, section.name, role);
}

void read_default(Cursor& cursor, fuzzy::Output& output) {
  cursor.expect_assignment();
  if (!cursor.peek().is("NC")) {
    if (!cursor.at_number()) cursor.fail_expecting("a number or NC");
    output.fallback = cursor.number();
    if (!cursor.accept("|")) return;
  }
  cursor.expect("NC");
  output.hold = true;
}

void read_locks(Cursor& cursor, fuzzy::Output& output) {
  cursor.expect_assignment();
  do {
    if (cursor.accept("PREVIOUS")) {
      output.hold = true;
    } else if (cursor.accept("RANGE")) {
      output.variable.clamp = true;
    } else {
      cursor.fail_expecting("PREVIOUS or RANGE");
    }
  } while (cursor.accept("|"));
}

void read_property(Cursor& cursor, Draft& draft, Declared& entry, Settings& settings) {
  if (cursor.accept("TERM")) {
    read_term(cursor, draft, entry);
  } else if (settings.accept(cursor, "RANGE")) {
    read_range(cursor, draft, entry);
  } else if (settings.accept(cursor, "ENABLED")) {
    draft.variable(entry).enabled = read_switch(cursor);
  } else if (entry.role == Role::input) {
    cursor.fail_expecting("TERM, RANGE or END_FUZZIFY");
  } else if (settings.accept(cursor, "METHOD")) {
    entry.method = read_choice<fuzzy::Defuzzifier>(cursor);
  } else if (settings.accept(cursor, "ACCU")) {
    entry.accumulation = read_choice<fuzzy::Disjunction>(cursor);
  } else if (settings.accept(cursor, "DEFAULT")) {
    entry.has_default = true;
    read_default(cursor, draft.system.outputs[entry.index]);
  } else if (settings.accept(cursor, "LOCK")) {
    read_locks(cursor, draft.system.outputs[entry.index]);
  } else {
    cursor.fail_expecting("TERM, METHOD, DEFAULT, RANGE, ACCU or END_DEFUZZIFY");
  }
}

void read_properties(const Section& section, Draft& draft) {
  const std::optional<std::uint32_t> place = draft.names.find(section.name);
  if (!place) {
    draft.source.error(section.keyword, "expected the name of a variable after this");
    return;
  }
  Declared& entry = draft.declared[*place];
  const bool fuzzify = section.kind == Kind::fuzzify;
  if (entry.role != (fuzzify ? Role::input : Role::output)) {
    draft.source.expected(fuzzify ? "an input" : "an output", section.name);
  } else if (entry.has_section) {
    draft.source.error(
        section.name, fmt::format("{} already has its {}", in_quotes(entry.name), section.keyword));
  } else {
    entry.has_section = true;
    Settings settings;
    read_each(draft.source, section.statements,
              [&](Cursor& cursor) { read_property(cursor, draft, entry, settings); });
  }
}

/// Sections may come in any order, so each kind is read after those that it refers to.
void read_sections(const FunctionBlock& block, Draft& draft) {
  const auto each = [&](Kind kind, const auto& read) {
    for (const Section& section : block.sections) {
      if (section.kind == kind) read(section, draft);
    }
  };
  const auto declarations = [](Role role) {
    return [role](const Section& section, Draft& into) { read_declarations(section, into, role); };
  };
  each(Kind::inputs, declarations(Role::input));
  each(Kind::outputs, declarations(Role::output));
  each(Kind::locals, declarations(Role::local));
  each(Kind::fuzzify, declare_subject);
  each(Kind::defuzzify, declare_subject);
  each(Kind::fuzzify, read_properties);
  each(Kind::defuzzify, read_properties);
  each(Kind::rules, read_rule_block);
  each(Kind::options, [](const Section& section, const Draft& into) {
    into.source.warning(section.keyword,
                        "options are for one maker's tools, and have no effect here");
  });
}

void require_sound(const fuzzy::System& system, Diagnostics& diagnostics) {
  try {
    fuzzy::validate(system);
  } catch (const fuzzy::Unsound& unsound) {
    diagnostics.error(unsound.site, unsound.what());
  }
}

}  // namespace
}  // namespace fcl

std::vector<fuzzy::System> read_fcl(std::string_view text, std::uint32_t file,
                                    Diagnostics& diagnostics) {
  const SourceText source{text, file, diagnostics};
  const std::size_t errors_before = diagnostics.error_count();
  const fcl::Scanned scanned = fcl::scan(source);
  const std::vector<fcl::FunctionBlock> blocks = fcl::outline(source, scanned.tokens);
  const bool well_formed = diagnostics.error_count() == errors_before;
  if (blocks.empty() && well_formed) source.error(text.substr(0, 0), "expected a FUNCTION_BLOCK");
  const fcl::Dialect dialect = fcl::dialect_of(text, blocks, scanned.c_comments);

  std::vector<fuzzy::System> systems;
  std::set<std::string_view> names;
  for (const fcl::FunctionBlock& block : blocks) {
    const std::size_t errors = diagnostics.error_count();
    if (!block.name.empty() && !names.insert(block.name).second) {
      source.error(block.name,
                   fmt::format("there is already a function block {}", in_quotes(block.name)));
    }
    fcl::Draft draft{source, dialect, {}, {}, {}, {}, 0};
    draft.system.name = block.name;
    draft.system.site = source.span(block.name.empty() ? block.keyword : block.name);
    fcl::read_sections(block, draft);
    const auto sound = [&] {
      return well_formed && !diagnostics.full() && diagnostics.error_count() == errors;
    };
    if (sound()) fcl::apply_defaults(draft);
    if (sound()) fcl::require_sound(draft.system, diagnostics);
    if (sound()) systems.push_back(std::move(draft.system));
  }
  return systems;
}

}  // namespace fuzzysim::formats
