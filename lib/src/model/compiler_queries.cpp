#include <fmt/format.h>

#include "core/text.hpp"
#include "model/compiler.hpp"

namespace fuzzysim::model {
namespace {

using Form = Syntax::Form;

const Syntax* clause(const Syntax& selection, std::string_view word) {
  for (const Syntax& part : selection.parts) {
    if (part.text == word) return part.parts.data();
  }
  return nullptr;
}

Reduce reduce_named(std::string_view name) {
  if (name == "sum") return Reduce::sum;
  if (name == "mean") return Reduce::mean;
  if (name == "min") return Reduce::min;
  return name == "max" ? Reduce::max : Reduce::count;
}

}  // namespace

Id Compiler::distance_between(const Value& from, const Value& to) {
  const Id dx = code_.op(Op::subtract, to.id, from.id);
  const Id dy = code_.op(Op::subtract, to.y, from.y);
  const Id dx2 = code_.op(Op::multiply, dx, dx);
  return code_.op(Op::sqrt, code_.op(Op::add, dx2, code_.op(Op::multiply, dy, dy)));
}

Value Compiler::distance(const Syntax& call, Arguments arguments, const Labels*) {
  const Value to = place(arguments.back());
  if (arguments.size() == 2) return number_value(distance_between(place(arguments[0]), to));
  require_run(call);
  const bool to_candidate = asker() && arguments[0].is_name("it");
  return number_value(
      distance_between(to_candidate ? capture(asker()->position()) : position(), to));
}

Value Compiler::random_point(const Syntax& call, Arguments arguments, const Labels*) {
  const Request request = draw(Ask::random_point, call);
  const Id radius = arguments.empty() ? code_.constant(nowhere) : number(arguments[0]);
  const Value centre = arguments.size() == 2 ? place(arguments[1]) : position();
  const std::vector<Id> point = ask(request, {asked(), centre.id, centre.y, radius}, 2);
  return place_value(point[0], point[1]);
}

Value Compiler::away_from(const Syntax& call, Arguments arguments, const Labels*) {
  const Request request = draw(Ask::away_from, call);
  const Value here = position();
  const Value threat = place(arguments[0]);
  const std::vector<Id> point =
      ask(request, {asked(), here.id, here.y, threat.id, threat.y, number(arguments[1])}, 2);
  return place_value(point[0], point[1]);
}

bool Compiler::is_selection(const Syntax& syntax) const {
  return syntax.form == Form::selection ||
         (syntax.form == Form::name && !knows(syntax.text) && binding_.find_kind(syntax.text));
}

std::vector<KindId> Compiler::family_of(KindId kind) const {
  std::vector<KindId> kinds;
  for (std::size_t i = 0; i < binding_.scopes.size(); ++i) {
    if (binding_.scope(kind).family[i]) kinds.push_back(static_cast<KindId>(i));
  }
  return kinds;
}

Id Compiler::query(Ask ask_for, const Syntax& chosen, Selection selection, const Value& centre,
                   const Syntax* value) {
  if (chosen.form != Form::selection && chosen.form != Form::name) {
    throw Mistake{chosen.span, "expected a kind", "write KIND, or KIND within R where CONDITION"};
  }
  const KindId kind = binding_.kind_named(chosen.text, chosen.text_span());
  const Syntax* within = clause(chosen, "within");
  const Syntax* where = clause(chosen, "where");
  const Id radius = within ? number(*within) : code_.constant(nowhere);

  Compiler candidate(binding_, kind, context_.naming.owner);
  candidate.asker_ = this;
  expr::Builder& code = candidate.code_;
  const Id passes =
      where ? code.holds(candidate.checked(truth_value(candidate.truth(*where)), where->span).id)
            : code.constant(1);
  std::vector<Id> outputs = {passes};
  if (value) {
    const Guard passing(candidate, passes);
    outputs.push_back(candidate.checked(number_value(candidate.number(*value)), value->span).id);
  }
  selection.kinds = family_of(kind);
  selection.bounded = within != nullptr;
  selection.filtered = where != nullptr;
  selection.program = candidate.finish(outputs);
  selection.capture_count = static_cast<std::uint32_t>(candidate.captured_.size());
  const std::uint32_t number = binding_.selection(std::move(selection));
  if (ask_for == Ask::around && !within && candidate.captured_.empty()) {
    return ask({Ask::total, number}, {})[0];
  }
  std::vector<Id> arguments = {asked(), centre.id, centre.y, radius};
  arguments.insert(arguments.end(), candidate.captured_.begin(), candidate.captured_.end());
  return ask({ask_for, number, {}, context_.by_handle}, std::move(arguments))[0];
}

Value Compiler::nearest(const Syntax& call, Arguments arguments, const Labels*) {
  require_run(call);
  Selection selection;
  selection.needs_slot = std::exchange(for_claim_, false);
  const Value centre = arguments.size() == 2 ? place(arguments[1]) : position();
  const Id found = query(Ask::nearest, arguments[0], selection, centre, nullptr);
  for_claim_ = selection.needs_slot;
  const KindSet kinds = binding_.scope(*binding_.find_kind(arguments[0].text)).family;
  return {{Type::entity, nullptr, nullptr, kinds}, found};
}

Value Compiler::aggregate(const Syntax& call, Arguments arguments, const Labels*) {
  require_run(call);
  const std::string name = lower(call.parts[0].text);
  Selection selection;
  selection.reduce = reduce_named(name);
  const Syntax* value = arguments.size() == 2 ? &arguments[1] : nullptr;
  const Id result = query(Ask::around, arguments[0], std::move(selection), position(), value);
  return name == "any" ? truth_value(code_.is_positive(result)) : number_value(result);
}

Id Compiler::population(KindId kind) {
  return query(Ask::around, {Form::name, {}, binding_.kind(kind).name}, {}, position(), nullptr);
}

Value Compiler::fire_query(const Syntax& member, std::optional<Arguments> arguments) {
  const std::string& name = member.text;
  const std::vector<std::string> known = {"burning", "burnt", "at", "nearest", "distance"};
  if (std::find(known.begin(), known.end(), name) == known.end()) {
    throw Mistake{member.text_span(), fmt::format("'fire' has no '{}'", name),
                  binding_.suggest(name, known)};
  }
  require_run(member);
  if (name == "burning" || name == "burnt") {
    if (arguments) throw Mistake{member.span, fmt::format("'fire.{}' takes no brackets", name)};
    return number_value(reading(name == "burning" ? Reading::cells_burning : Reading::cells_burnt));
  }
  if (!arguments || arguments->size() != 1) {
    throw Mistake{
        member.span, fmt::format("'fire.{}' needs one value", name),
        fmt::format("write fire.{}({})", name, name == "at" ? "place" : "how far to look")};
  }
  if (name == "at") {
    const Value at = place(arguments->front());
    return truth_value(ask({Ask::fire_at}, {at.id, at.y})[0]);
  }
  const Id radius = number(arguments->front());
  const Value here = position();
  const std::vector<Id> found = ask({Ask::fire_nearest}, {here.id, here.y, radius}, 2);
  const Value flame = place_value(found[0], found[1]);
  if (name == "nearest") return flame;
  return number_value(code_.op(Op::min, distance_between(here, flame), radius));
}

}  // namespace fuzzysim::model
