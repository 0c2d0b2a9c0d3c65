#include "fuzzy/builder.hpp"

#include <algorithm>
#include <utility>

namespace fuzzysim::fuzzy {
namespace {

std::size_t index(Value value) { return static_cast<std::size_t>(value); }

}  // namespace

Builder::Builder(std::size_t input_count) {
  program_.input_count = input_count;
  for (std::size_t i = 0; i < input_count; ++i) keep(add({}));
}

Value Builder::constant(float number) {
  if (const auto known = known_constants_.find(number); known != known_constants_.end()) {
    return known->second;
  }
  const auto table = static_cast<std::uint32_t>(program_.constants.size());
  program_.constants.push_back(number == 0 ? 0.0F : number);
  return known_constants_[number] = add({.op = Action::constant, .table = table});
}

Value Builder::curve(Curve curve, Value x) {
  const auto table = static_cast<std::uint32_t>(program_.curves.size());
  program_.curves.push_back(std::move(curve));
  return add({.op = Action::curve, .a = x, .table = table});
}

Value Builder::term(const Term& term, Value x) {
  const auto table = static_cast<std::uint32_t>(program_.terms.size());
  program_.terms.push_back(term);
  return add({.op = Action::term, .a = x, .table = table});
}

Value Builder::unary(Action op, Value a) { return add_once({.op = op, .a = a}); }

Value Builder::binary(Action op, Value a, Value b) {
  if (a == b && (op == Action::least || op == Action::greatest)) return a;
  return add_once({.op = op, .a = std::min(a, b), .b = std::max(a, b)});
}

Slot Builder::keep(Value value) {
  std::optional<Slot>& kept = nodes_[index(value)].kept;
  if (!kept) kept = static_cast<Slot>(program_.column_count++);
  return *kept;
}

Program Builder::finish(std::vector<Mean> means) && {
  std::vector<std::size_t> last_reader(nodes_.size());
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    for (const auto operand : {nodes_[i].a, nodes_[i].b}) {
      if (operand) last_reader[index(*operand)] = i;
    }
  }

  std::vector<Slot> slots(nodes_.size());
  std::vector<Slot> vacant;
  const auto take_slot = [&] {
    if (vacant.empty()) return static_cast<Slot>(program_.column_count++);
    const Slot slot = vacant.back();
    vacant.pop_back();
    return slot;
  };
  const auto read = [&](std::optional<Value> operand, std::size_t reader) -> Slot {
    if (!operand) return 0;
    const std::size_t source = index(*operand);
    if (last_reader[source] == reader && !nodes_[source].kept) vacant.push_back(slots[source]);
    return slots[source];
  };

  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    slots[i] = node.kept ? *node.kept : take_slot();
    if (i < program_.input_count) continue;
    const Slot a = read(node.a, i);
    const Slot b = node.b == node.a ? a : read(node.b, i);
    program_.steps.push_back({node.op, slots[i], a, b, node.table});
  }
  program_.means = std::move(means);
  return std::move(program_);
}

Value Builder::add(const Node& node) {
  if (nodes_.size() == max_steps) throw BeyondKernels();
  nodes_.push_back(node);
  return static_cast<Value>(nodes_.size() - 1);
}

Value Builder::add_once(const Node& node) {
  const auto [known, is_new] = known_steps_.try_emplace({node.op, node.a, node.b});
  if (is_new) known->second = add(node);
  return known->second;
}

}  // namespace fuzzysim::fuzzy
