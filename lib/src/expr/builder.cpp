#include "expr/builder.hpp"

#include <cmath>
#include <cstring>
#include <limits>

namespace fuzzysim::expr {
namespace {

std::uint32_t index_of(Id id) { return static_cast<std::uint32_t>(id); }

template <class T>
std::uint32_t next_index(const std::vector<T>& list) {
  return static_cast<std::uint32_t>(list.size());
}

}  // namespace

Id Builder::intern(Node node, Traits traits) {
  const auto [entry, is_new] = known_nodes_.try_emplace(node, Id{next_index(nodes_)});
  if (is_new) {
    nodes_.push_back(node);
    traits_.push_back(traits);
  }
  return entry->second;
}

Id Builder::constant(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  const auto [entry, is_new] = known_constants_.try_emplace(bits, next_index(constants_));
  if (is_new) constants_.push_back(value);
  const bool finite = std::fabs(value) <= std::numeric_limits<float>::max();
  return intern({Op::constant, entry->second, 0, 0},
                {!std::isnan(value), finite, bits == 0 || value == 1});
}

Id Builder::input(std::uint32_t column) { return intern({Op::input, column, 0, 0}, {}); }

std::optional<double> Builder::constant_value(Id id) const {
  const Node& node = nodes_[index_of(id)];
  if (node.op != Op::constant) return std::nullopt;
  return constants_[node.a];
}

// What a parameter switches off costs nothing at run time.
std::optional<Id> Builder::simplify(Op op, Id a, Id b, Id c) {
  const auto x = constant_value(a);
  const auto y = constant_value(b);
  const auto z = constant_value(c);
  if (x && y && z) return constant(apply(op, *x, *y, *z));
  if (op == Op::select && x && !std::isnan(*x)) return *x >= 0.5 ? b : c;
  if (op == Op::otherwise && traits(a).defined) return a;
  if (op == Op::equal && a == b && traits(a).defined) return constant(1);
  const bool asks_if_true = (op == Op::less && x == 0) || (op == Op::less_equal && x == 0.5);
  if (asks_if_true && traits(b).binary) return b;
  if (op != Op::both && op != Op::either) return std::nullopt;
  const double decisive = op == Op::both ? 0 : 1;
  if (x == decisive || y == decisive) return constant(decisive);
  if (x == 1 - decisive) return b;
  if (y == 1 - decisive) return a;
  return std::nullopt;
}

Traits Builder::traits_of(Op op, Id a, Id b, Id c) const {
  const Traits x = traits(a);
  const Traits y = traits(b);
  const auto common = [](Traits p, Traits q) {
    return Traits{p.defined && q.defined, p.finite && q.finite, p.binary && q.binary};
  };
  const Traits shared = common(x, y);
  switch (op) {
    case Op::subtract:
      if (constant_value(a) == 1 && y.binary) return y;
      return {shared.finite};
    case Op::add:
    case Op::multiply: return {shared.finite};
    case Op::min:
    case Op::max:
    case Op::both:
    case Op::either: return shared;
    case Op::abs:
    case Op::floor: return x;
    case Op::less:
    case Op::less_equal:
    case Op::equal: return {shared.defined, shared.defined, true};
    case Op::select: return common(common(y, traits(c)), {x.defined, x.defined, true});
    case Op::otherwise: return {y.defined, y.finite && x.binary, shared.binary};
    default: return {};
  }
}

Id Builder::op(Op op, Id a, Id b, Id c) {
  if (const auto simpler = simplify(op, a, b, c)) return *simpler;
  return intern({op, index_of(a), index_of(b), index_of(c)}, traits_of(op, a, b, c));
}

Id Builder::clamp(Id x, double low, double high) {
  const Id lowest = constant(low);
  return clamp(x, lowest, constant(high));
}

std::vector<Id> Builder::host(std::uint32_t request, std::vector<Id> arguments,
                              std::size_t result_count, Traits traits) {
  const auto [entry, is_new] = known_calls_.try_emplace({request, arguments}, next_index(calls_));
  if (is_new) calls_.push_back({request, std::move(arguments), result_count});
  std::vector<Id> results;
  for (std::uint32_t i = 0; i < result_count; ++i) {
    results.push_back(intern({Op::host, entry->second, i, 0}, traits));
  }
  return results;
}

void Builder::check(Id value, Span site) {
  if (traits(value).finite) return;
  traits_.emplace_back();
  nodes_.push_back({Op::check, index_of(value), next_index(sites_), 0});
  sites_.push_back(site);
}

/// Turns the nodes that matter into instructions, in their order.
class Builder::Emitter {
 public:
  Emitter(const Builder& builder, std::span<const Id> outputs)
      : builder_(builder),
        outputs_(outputs),
        uses_(builder.nodes_.size()),
        needed_(builder.nodes_.size()),
        registers_(builder.nodes_.size()) {}

  Program emit() {
    count_uses();
    program_.constants = builder_.constants_;
    program_.sites = builder_.sites_;
    for (std::uint32_t i = 0; i < builder_.nodes_.size(); ++i) {
      if (needed_[i]) emit_node(i);
    }
    for (const Id output : outputs_) program_.outputs.push_back(registers_[index_of(output)]);
    return std::move(program_);
  }

 private:
  template <class Visit>
  void for_each_operand(const Node& node, Visit visit) const {
    if (node.op == Op::constant || node.op == Op::input) return;
    if (node.op == Op::host) {
      for (const Id argument : builder_.calls_[node.a].arguments) visit(index_of(argument));
      return;
    }
    visit(node.a);
    if (node.op == Op::check) return;
    visit(node.b);
    visit(node.c);
  }

  void use(std::uint32_t index) {
    const Node& node = builder_.nodes_[index];
    ++uses_[index];
    needed_[node.op == Op::host ? index - node.b : index] = true;
  }

  void count_uses() {
    for (const Id output : outputs_) use(index_of(output));
    for (std::size_t i = builder_.nodes_.size(); i-- > 0;) {
      const Node& node = builder_.nodes_[i];
      if (node.op == Op::check) needed_[i] = true;
      if (needed_[i]) for_each_operand(node, [&](std::uint32_t operand) { use(operand); });
    }
  }

  Register allocate(std::uint32_t index) {
    if (free_.empty()) free_.push_back(program_.register_count++);
    registers_[index] = free_.back();
    free_.pop_back();
    return registers_[index];
  }

  bool is_plain(const Node& node) const {
    const Traits a = builder_.traits_[node.a];
    const Traits b = builder_.traits_[node.b];
    if (node.op == Op::select) return a.defined;
    const bool logical = node.op == Op::both || node.op == Op::either;
    return a.defined && b.defined && (!logical || (a.binary && b.binary));
  }

  void emit_node(std::uint32_t index) {
    const Node& node = builder_.nodes_[index];
    if (node.op == Op::host) {
      emit_call(index, builder_.calls_[node.a]);
    } else if (node.op == Op::check) {
      program_.code.push_back({node.op, 0, registers_[node.a], node.b});
    } else if (node.op == Op::constant || node.op == Op::input) {
      program_.code.push_back({node.op, allocate(index), node.a});
    } else {
      program_.code.push_back({node.op, allocate(index), registers_[node.a], registers_[node.b],
                               registers_[node.c], is_plain(node)});
    }
    for_each_operand(node, [&](std::uint32_t operand) {
      if (--uses_[operand] == 0) free_.push_back(registers_[operand]);
    });
  }

  void emit_call(std::uint32_t first, const Call& call) {
    HostCall emitted{call.request};
    for (const Id id : call.arguments) emitted.arguments.push_back(registers_[index_of(id)]);
    for (std::uint32_t i = 0; i < call.result_count; ++i) {
      emitted.results.push_back(allocate(first + i));
    }
    for (std::uint32_t i = 0; i < call.result_count; ++i) {
      if (uses_[first + i] == 0) free_.push_back(registers_[first + i]);
    }
    program_.code.push_back({Op::host, 0, next_index(program_.calls)});
    program_.calls.push_back(std::move(emitted));
  }

  const Builder& builder_;
  std::span<const Id> outputs_;
  std::vector<std::uint32_t> uses_;
  std::vector<bool> needed_;
  std::vector<Register> registers_;
  std::vector<Register> free_;
  Program program_;
};

Program Builder::finish(std::span<const Id> outputs) const {
  return Emitter(*this, outputs).emit();
}

}  // namespace fuzzysim::expr
