#include <fmt/format.h>

#include "core/text.hpp"
#include "model/compiler.hpp"

namespace fuzzysim::model {
namespace {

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
  if (arguments.size() == 2) {
    const Value from = place(arguments[0]);
    const Id between = distance_between(from, to);
    return number_value(code_.select(exists(from), between, code_.constant(nowhere)));
  }
  require_run(call);
  const bool to_candidate = asker() != nullptr && arguments[0].is_name("it");
  return number_value(
      distance_between(to_candidate ? capture(asker()->position()) : position(), to));
}

Value Compiler::any_point(const Syntax& call, Arguments arguments, const Labels*) {
  const Request request = draw(Ask::random_point, call);
  const Id radius = arguments.empty() ? code_.constant(nowhere) : number(arguments[0]);
  const Value centre = arguments.size() == 2 ? place(arguments[1]) : position();
  const std::vector<Id> point = ask(request, {asked(), centre.id, centre.y, radius}, 2);
  return place_value(point[0], point[1]);
}

Value Compiler::random_point(Purpose purpose, const Value& centre, Id radius) {
  const std::vector<Id> point =
      ask({Ask::random_point, 0, purpose}, {asked(), centre.id, centre.y, radius}, 2);
  return place_value(point[0], point[1]);
}

Value Compiler::is_open(const Syntax& call, Arguments arguments, const Labels*) {
  require_run(call);
  const Value centre = place(arguments[0]);
  const Id radius = arguments.size() == 2 ? number(arguments[1]) : code_.constant(0);
  const Id open = ask({Ask::open}, {asked(), centre.id, centre.y, radius})[0];
  return truth_value(depending_on(depending_on(depending_on(open, centre.id), centre.y), radius));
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

expr::Program Compiler::candidate_program(const Syntax* where, const Syntax* value) {
  const Id passes =
      where ? code_.holds(checked(truth_value(truth(*where)), where->span).id) : code_.constant(1);
  if (!value) return finish({passes});
  const Guard passing(*this, passes);
  return finish({passes, checked(number_value(number(*value)), value->span).id});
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

  // A kind that extends another may give its names other meanings, so each has its own program.
  const KindSet family = binding_.scope(kind).family;
  std::vector<Id> captured;
  for (std::size_t member = 0; member < binding_.scopes.size(); ++member) {
    if (!family[member]) continue;
    Compiler candidate(binding_, static_cast<KindId>(member), context_.naming.owner);
    candidate.asker_ = this;
    candidate.selected_ = family;
    candidate.captured_ = std::move(captured);
    selection.members.push_back(
        {static_cast<KindId>(member), candidate.candidate_program(where, value)});
    captured = std::move(candidate.captured_);
  }
  selection.bounded = within != nullptr;
  selection.filtered = where != nullptr;
  selection.capture_count = static_cast<std::uint32_t>(captured.size());
  const std::uint32_t number = binding_.selection(std::move(selection));
  if (ask_for == Ask::around && !within && captured.empty())
    return ask({Ask::total, number}, {asked()})[0];
  std::vector<Id> arguments = {asked(), centre.id, centre.y, radius};
  arguments.insert(arguments.end(), captured.begin(), captured.end());
  return ask({ask_for, number, {}, context_.by_handle}, std::move(arguments))[0];
}

Value Compiler::nearest(const Syntax& call, Arguments arguments, const Labels*) {
  require_run(call);
  Selection selection;
  selection.needs_slot = std::exchange(for_claim_, false);
  selection.needs_path = lower(call.parts[0].text) == "nearest";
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
  if (has_gap_) has_gap_ = code_.either(*has_gap_, code_.negation(code_.is_defined(result)));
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
    return truth_value(
        depending_on(depending_on(ask({Ask::fire_at}, {at.id, at.y})[0], at.id), at.y));
  }
  const Id radius = number(arguments->front());
  const Value here = position();
  const std::vector<Id> found = ask({Ask::fire_nearest}, {here.id, here.y, radius}, 2);
  const Value flame = place_value(depending_on(found[0], radius), found[1]);
  if (name == "nearest") return flame;
  return number_value(code_.op(Op::min, distance_between(here, flame), radius));
}

}  // namespace fuzzysim::model
