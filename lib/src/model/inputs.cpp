#include "model/inputs.hpp"

#include <fmt/format.h>

#include "model/domain.hpp"

namespace fuzzysim::model {

Member declare_input(Binding& binding, std::vector<FieldId>& fields, const Domain& domain,
                     const Node& node) {
  Kind& world = binding.kind(KindId::world);
  Member member{Member::Origin::variable, domain, {}, {}, world.variables.size(), &node};
  for (FieldId* field : {&member.field, &member.y_field}) {
    *field = binding.field(fmt::format("#input{}", world.fields.size()), node.key_span);
    fields.push_back(world.fields.emplace_back(*field));
    Variable& variable = world.variables.emplace_back(
        Variable{.name = node.key, .field = *field, .type = domain.type, .shown = false});
    if (const auto range = binding.range(node["range"])) {
      variable.low = range->x;
      variable.high = range->y;
    }
    if (domain.type == Type::entity) world.references.push_back({*field, domain.kinds});
    if (domain.type != Type::place) break;
  }
  return member;
}

void declare_inputs(Binding& binding, std::vector<FieldId>& fields, const Node& inputs,
                    InputScope& scope) {
  for (const Node& input : inputs) {
    Domain domain;
    binding.attempt([&] {
      if (input.key == scope.members[0].first)
        throw Mistake{input.key_span, fmt::format("'{}' is built in", input.key),
                      "choose another name"};
      domain = domain_of(binding, input, nullptr);
    });
    scope.members.emplace_back(input.key, declare_input(binding, fields, domain, input));
  }
}

void define_inputs(Compiler& compiler, const InputScope* scope) {
  if (scope == nullptr) return;
  const Id world = compiler.code().constant(encode(Handle::world));
  for (const auto& [name, member] : scope->members) {
    const auto read = [&, is_own = member.origin == Member::Origin::built_in](FieldId field) {
      return is_own ? compiler.own(field) : compiler.field_of(world, field);
    };
    Value value{member.domain, read(member.field)};
    if (value.type() == Type::place) value.y = read(member.y_field);
    compiler.define(name, value);
  }
}

std::vector<Id> given_inputs(Binding& binding, Compiler& compiler, const InputScope& scope,
                             const Node& declared, const Node& name, const Node& with) {
  for (const Node& entry : with)
    binding.place_of(declared, {Node::Form::scalar, entry.key_span, entry.key}, "input");
  std::vector<Id> outputs;
  for (const auto& [input, member] : std::span(scope.members).subspan(1)) {
    const Node& value = with[input].present() ? with[input] : declared[input]["start"];
    if (!value.present()) {
      binding.diagnostics.error(name.span,
                                fmt::format("'{}' needs its input '{}'", name.text, input),
                                fmt::format("add 'with: {{{}: ...}}'", input));
    }
    const std::vector<Id> values = compiler.assignment(value, member, binding.kind(KindId::world));
    outputs.insert(outputs.end(), values.begin(), values.end());
  }
  return outputs;
}

}  // namespace fuzzysim::model
