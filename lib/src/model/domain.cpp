#include "model/domain.hpp"

#include <fmt/format.h>

namespace fuzzysim::model {
namespace {

/// Unless the type is stated, a start that is plainly a truth or a place decides it.
Type plain_type(const Node& entry) {
  const std::string& stated = entry["type"].text;
  if (stated == "truth" || stated == "place") return stated == "truth" ? Type::truth : Type::place;
  const auto& start = entry["start"].syntax;
  if (!start || stated == "number") return Type::number;
  if (start->form == expr::Syntax::Form::truth) return Type::truth;
  return start->form == expr::Syntax::Form::point || start->is_name("position") ? Type::place
                                                                                : Type::number;
}

}  // namespace

Domain domain_of(Binding& binding, const Node& entry, const Terms* terms) {
  Domain domain{plain_type(entry), nullptr, terms};
  if (entry["one_of"].present()) {
    Labels& labels = binding.kept_labels.emplace_back();
    for (const Node& label : entry["one_of"]) labels.push_back(label.text);
    if (labels.empty()) throw Mistake{entry["one_of"].site(), "'one_of' needs at least one name"};
    domain = {Type::label, &labels};
  } else if (entry["refers_to"].present()) {
    domain = {Type::entity};
    for (const Node& name : entry["refers_to"]) {
      if (!name.usable()) throw Mistake{};
      domain.kinds |= binding.scope(binding.kind_named(name.text, name.span)).family;
    }
  }
  const bool labelled = domain.type == Type::label;
  for (const Node& key : entry) {
    const bool clashes =
        (is_one_of(key.key, {"range", "rate", "terms"}) && domain.type != Type::number) ||
        (key.key == "refers_to" && labelled) ||
        (key.key == "type" && (labelled || domain.type == Type::entity));
    if (clashes)
      throw Mistake{key.key_span, fmt::format("a variable that holds {} has no '{}'",
                                              describe(domain.type), key.key)};
  }
  return domain;
}

}  // namespace fuzzysim::model
