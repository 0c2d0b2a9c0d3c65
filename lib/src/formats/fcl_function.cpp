// jFuzzyLogic's formulas. Unlike fuzzylite's, `^` and `%` bind alike and from the left, a sign
// binds tighter still, and LOG is to base 10.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/fcl_draft.hpp"

namespace fuzzysim::formats::fcl {
namespace {

using fuzzy::Formula;
using Op = Formula::Op;
using Spelling = std::pair<std::string_view, Op>;

constexpr std::array<std::array<Spelling, 2>, 3> levels{{
    {{{"+", Op::add}, {"-", Op::subtract}}},
    {{{"*", Op::multiply}, {"/", Op::divide}}},
    {{{"^", Op::power}, {"%", Op::fmod}}},
}};

constexpr auto functions = std::to_array<Spelling>({{"ABS", Op::abs},
                                                    {"COS", Op::cos},
                                                    {"EXP", Op::exp},
                                                    {"LN", Op::log},
                                                    {"LOG", Op::log10},
                                                    {"SIN", Op::sin},
                                                    {"TAN", Op::tan}});

class FunctionReader {
 public:
  FunctionReader(Cursor& cursor, Draft& draft, const Declared& owner)
      : cursor_(cursor), draft_(draft), owner_(owner) {}

  Formula read() { return chain(0, 0).formula; }

 private:
  struct Tree {
    Formula formula;
    int height = 1;
  };

  void limit(int depth) const {
    if (depth <= max_nesting) return;
    cursor_.fail(cursor_.last(),
                 fmt::format("this formula is nested more than {} deep", max_nesting));
  }

  Tree apply(Op op, Tree operand) const {
    Tree tree{Formula(op, {}), operand.height + 1};
    limit(tree.height);
    tree.formula.parts.push_back(std::move(operand.formula));
    return tree;
  }

  std::optional<Op> accept(std::span<const Spelling> spellings) {
    for (const auto& [text, op] : spellings) {
      if (cursor_.accept(text)) return op;
    }
    return std::nullopt;
  }

  Tree chain(std::size_t level, int depth) {
    if (level == levels.size()) return operand(depth);
    Tree left = chain(level + 1, depth);
    while (const std::optional<Op> op = accept(levels[level])) {
      Tree right = chain(level + 1, depth);
      left.height = std::max(left.height, right.height);
      left = apply(*op, std::move(left));
      left.formula.parts.push_back(std::move(right.formula));
    }
    return left;
  }

  Tree operand(int depth) {
    limit(depth);
    if (cursor_.at_number()) return {cursor_.number()};
    if (cursor_.accept("-")) return apply(Op::negate, operand(depth + 1));
    if (cursor_.accept("(")) {
      Tree inner = chain(0, depth + 1);
      cursor_.expect(")");
      return inner;
    }
    if (!cursor_.peek(1).is("(")) return {draft_.read_value(cursor_, owner_)};
    const std::optional<Op> op = accept(functions);
    if (!op) cursor_.fail_expecting("ABS, COS, EXP, LN, LOG, SIN or TAN");
    return apply(*op, operand(depth));
  }

  Cursor& cursor_;
  Draft& draft_;
  const Declared& owner_;
};

}  // namespace

Formula read_function(Cursor& cursor, Draft& draft, const Declared& owner) {
  return FunctionReader(cursor, draft, owner).read();
}

}  // namespace fuzzysim::formats::fcl
