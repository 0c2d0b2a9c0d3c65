// From syntax to a program: resolves names and checks types.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/function_ref.hpp"
#include "expr/builder.hpp"
#include "model/binding.hpp"

namespace fuzzysim::model {

using expr::Id;
using expr::Op;
using expr::Syntax;

/// `y` is for a place.
struct Value {
  Domain domain;
  Id id{};
  Id y{};

  Type type() const { return domain.type; }
};

/// Builds one program, from any number of expressions, whose lanes are entities of one kind.
/// Members that take a Node report its errors and carry on; those that take Syntax throw a Mistake.
class Compiler {
 public:
  /// Without a subject, only parameters and locals have values. `owner` keys random draws.
  Compiler(Binding& binding, std::optional<KindId> subject, std::string owner = {});

  /// Whether a function keeps this name from an imported fuzzy system.
  static bool is_function(std::string_view name);
  static bool is_any_function(std::string_view name);
  static bool is_built_in(std::string_view name);
  static Constant constant(Binding& binding, const Syntax& syntax);
  static double constant_number(Binding& binding, const Syntax& syntax);

  // What these give is checked to be finite, in the lanes where it is asked for.
  Id number(const Node& node, double fallback, Bounds if_constant = {});
  Id truth(const Node& node, double fallback);
  /// Exactly 0 or 1.
  Id holds(const Node& node, double fallback);
  Value entity(const Node& node);
  /// A place, and the entity that stands there or else none.
  std::pair<Value, Id> target(const Node& node);
  /// What a variable may hold, within its range: one value, or two for a place.
  std::vector<Id> assignment(const Node& node, const Member& member, const Kind& holder);
  Id truth(const Syntax& syntax);
  /// Finds the errors of a `let` even if nothing uses it.
  void check_let(const Member& let);

  std::vector<Id> ask(const Request& request, std::vector<Id> arguments, std::size_t results = 1);
  Id own(FieldId field) { return ask({Ask::own, static_cast<std::uint32_t>(field)}, {})[0]; }
  Id reading(Reading reading);
  Id population(KindId kind);
  Id given(const Given& wanted);
  bool knows(const std::string& name) const;
  /// Throws a Mistake.
  Value named(const std::string& name, Span site) {
    return compile({Syntax::Form::name, site, name});
  }
  Id field_of(Id entity, FieldId field);
  Value position();
  Id own_speed();
  Id seconds(Id ticks);
  /// A time, to the nearest tick.
  Id ticks(const Node& node) { return nearest_ticks(number(node, 0, Bounds::from(0))); }
  Id nearest_ticks(Id seconds);
  Id distance_between(const Value& from, const Value& to);
  Value random_point(Purpose purpose, const Value& centre, Id radius);
  /// These take a place in KindScope::states.
  Id activity_of(std::size_t state);
  Id is_done(std::size_t state);
  Id factor_of(std::size_t state, const Node& factor);

  void set_owner(std::string owner) { context_.naming = {std::move(owner)}; }
  /// From now on the names of a machine's inputs have the terms that it gives them.
  void use_terms_of(const Node& inputs) { machine_inputs_ = &inputs; }
  /// From now on `done` and `state_time` are of this state. `age` counts its ticks.
  void leaving(std::size_t state, std::optional<FieldId> age) { leaving_ = {state, age}; }
  void define(const std::string& name, const Value& value) { locals_[name] = value; }
  /// For names that are defined only where they are mentioned, so that a misspelt one gets a hint.
  void suggest_too(std::vector<std::string> names) { also_known_ = std::move(names); }
  /// From now on `nearest` passes over what has no free slot.
  void for_claim() { for_claim_ = true; }
  /// From now on a value may be undefined once a mean, min or max has selected nothing.
  void allow_gaps() { has_gap_ = code_.constant(0); }
  /// Any value may be undefined, and events can be counted.
  void for_expectation() {
    for_expectation_ = true;
    has_gap_ = code_.constant(1);
  }
  /// As number(), for an entry of `metrics`.
  Id metric(const Node& node);
  /// From now on `highest` and `lowest` also work out what they keep, for finish_extremes().
  void update_extremes() { extremes_.emplace(); }
  Pass finish_extremes() const;
  /// The lanes are the newborn, who all read one parent.
  void for_newborn() { for_newborn_ = true; }
  /// The lanes are cells. The subject is the world, but only for its position, which is theirs.
  void on_cells() { on_cells_ = true; }
  /// Only this many of the subject's variables have values yet.
  void at_birth(std::size_t variables_born) { variables_born_ = variables_born; }
  /// Only this many of the layers have values yet.
  void before_layer(std::size_t layers_born) { layers_born_ = layers_born; }

  /// While one lives, values are needed only in the lanes where `condition` is above 0.
  class Guard {
   public:
    Guard(Compiler& compiler, Id condition);
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() { compiler_.asked_ = outer_; }

   private:
    Compiler& compiler_;
    Id outer_;
  };

  // compiler_probes.cpp. These do nothing unless the binding wants insight.
  void start_probing();
  /// Those of what has been compiled since the last call.
  std::vector<Probe> take_probes();
  Output keep(Id value);
  /// Its outputs are those that were kept, by probes or otherwise.
  expr::Program finish_probed() const;

  expr::Builder& code() { return code_; }
  expr::Program finish(const std::vector<Id>& outputs) const { return code_.finish(outputs); }

 private:
  /// Draws are keyed by their owner, their text, and which repeat of that text they are.
  struct Naming {
    std::string owner;
    std::map<std::uint64_t, std::uint32_t> repeats;
  };
  /// What changes while a `let` is being expanded.
  struct Context {
    std::optional<KindId> subject;
    bool by_handle = false;  ///< The subject is the world, and the lanes are not.
    bool in_let = false;     ///< Locals and the asker's names are out of sight.
    Naming naming;
  };
  /// What the programs for a query's candidates share.
  struct OpenQuery {
    const Syntax& selection;
    std::optional<Request> draw;  ///< The asker's, if the candidates draw.
  };
  using Arguments = std::span<const Syntax>;
  struct Function;

  // compiler.cpp
  template <class Compile>
  Value reported(const Node& node, Value fallback, Compile compile);
  Value compile(const Syntax& syntax, const Labels* labels = nullptr);
  Value compile_form(const Syntax& syntax, const Labels* labels);
  Id number(const Syntax& syntax) { return convert(compile(syntax), Type::number, syntax.span).id; }
  Value place(const Syntax& syntax) { return convert(compile(syntax), Type::place, syntax.span); }
  Value convert(const Value& value, Type type, Span site);
  Id exists(const Value& value);
  /// `value`, but undefined where `argument` is.
  Id depending_on(Id value, Id argument);
  Id of_kinds(Id entity, const KindSet& kinds);
  Value checked(const Value& value, Span site);
  Value of(const Constant& constant);
  Id asked();

  // compiler_probes.cpp
  bool is_worth_showing(const Syntax& syntax, const Labels* labels) const;
  Value probed(const Syntax& syntax, FunctionRef<Value()> compile_it);

  // compiler_events.cpp
  Value tally(const Syntax& call, Arguments arguments, const Labels* labels);

  // compiler_metrics.cpp
  Value extreme(const Syntax& call, Arguments arguments, const Labels* labels);

  // compiler_operators.cpp
  Value chain(const Syntax& syntax, const Labels* labels);
  Value arithmetic(expr::Operator op, const Value& left, const Value& right, Span site);
  Value comparison(const Syntax& syntax);
  Id equal(const Value& left, const Value& right, Span site);
  Value choose(Id condition, const Value& yes, const Value& no, Span site);
  Value is(const Syntax& syntax);
  Id test(const Value& subject, const Syntax& subject_syntax, const Syntax& predicate);

  // compiler_names.cpp
  Value name(const Syntax& syntax, const Labels* labels);
  bool owns(const std::string& name) const;
  const Member* subject_member(const std::string& name) const;
  std::optional<Value> local(const Syntax& syntax);
  std::optional<Value> global(const Syntax& syntax);
  std::optional<Value> own_member(const Syntax& syntax);
  std::optional<Value> world_member(const Syntax& syntax);
  Value expand(const Member& let, KindId holder, Span site);
  Value member(const Syntax& syntax);
  Value member_of(const Value& entity, const Syntax& syntax);
  /// Its `position` or its `z`.
  Value position_of(const Value& entity, const Syntax& syntax);
  [[noreturn]] void unknown_member(const KindSet& kinds, const Syntax& syntax) const;
  void refuse_what_is_no_value(const Syntax& syntax) const;
  Value self_member(const Syntax& syntax);
  Value coordinate(const Value& place, const Syntax& syntax);
  Value self();
  Value subject_entity();
  Id subject_field(FieldId field);
  Value capture(const Value& outer);
  void require_run(const Syntax& syntax) const;
  [[noreturn]] void unknown_name(const Syntax& syntax, const Labels* labels) const;
  Compiler* asker() const { return context_.in_let ? nullptr : asker_; }

  // compiler_calls.cpp
  static std::span<const Function> functions();
  static bool is_arithmetic(std::string_view name);
  Mistake wrong_count(const Syntax& call, const Function& function) const;
  Value call(const Syntax& syntax, const Labels* labels);
  Value pure(const std::string& name, Arguments arguments);
  Value conditional(const Syntax& call, Arguments arguments, const Labels* labels);
  Value inference(const Syntax& use, const Syntax* output);
  std::vector<Id> inference_inputs(const fuzzy::System& system, const Syntax& use);
  std::optional<std::uint32_t> memory_for(std::uint32_t system, const Syntax& use);
  bool names_system(const Syntax& syntax) const;

  // compiler_chance.cpp
  Request draw(Ask ask, const Syntax& call);
  Value uniform(const Syntax& call, Arguments arguments, const Labels* labels);
  Value distribution(const Syntax& call, Arguments arguments, const Labels* labels);
  Value chance(const Syntax& call, Arguments arguments, const Labels* labels);
  Value choice(const Syntax& call, Arguments arguments, const Labels* labels);

  // compiler_surroundings.cpp
  bool names_ground(const std::string& name) const;
  Value ground_at(const Syntax& name, const Value& place);
  Value point_in_region(const Syntax& call, std::uint32_t region);
  Value link_weight(const Syntax& call, Arguments arguments, const Labels* labels);
  Value in_line(const Syntax& call, Arguments arguments, const Labels* labels);
  Value gone(const Syntax& call, Arguments arguments, const Labels* labels);

  // compiler_states.cpp
  std::vector<std::size_t> states_named(const Syntax& name) const;
  Value state_reading(const Syntax& call, Arguments arguments, const Labels* labels);
  Value factor(const Syntax& syntax);
  Value progress(std::string_view name);
  bool names_factor(const Syntax& member) const;
  std::optional<Value> timer_member(const Syntax& syntax);
  std::string factor_hint(const std::string& name) const;
  Value described(const std::string& name, Value value);

  // compiler_sight.cpp
  /// A place, and the entity that stands there or else none.
  struct Spot {
    Value place;
    Value entity;
  };
  Spot spot(const Value& value, Span site);
  std::pair<Spot, Spot> line(const Syntax& call, Arguments arguments);
  Id altitude_of(const Value& entity);
  Value distance_3d(const Syntax& call, Arguments arguments, const Labels* labels);
  Value visible(const Syntax& call, Arguments arguments, const Labels* labels);
  Value bearing(const Syntax& call, Arguments arguments, const Labels* labels);

  // compiler_queries.cpp
  Value distance(const Syntax& call, Arguments arguments, const Labels* labels);
  Value any_point(const Syntax& call, Arguments arguments, const Labels* labels);
  Value is_open(const Syntax& call, Arguments arguments, const Labels* labels);
  Value away_from(const Syntax& call, Arguments arguments, const Labels* labels);
  Value nearest(const Syntax& call, Arguments arguments, const Labels* labels);
  Value aggregate(const Syntax& call, Arguments arguments, const Labels* labels);
  Value fire_query(const Syntax& member, std::optional<Arguments> arguments);
  bool is_selection(const Syntax& syntax) const;
  Value density(const Syntax& call, Arguments arguments, const Labels* labels);
  KindSet find_source(const Syntax& chosen, Selection& selection);
  /// A number, or for a pick or a search, what was found.
  Value query(const Syntax& chosen, Selection selection, const Value& centre, const Syntax* value);
  expr::Program candidate_program(const Syntax* where, const Syntax* value);

  Binding& binding_;
  expr::Builder code_;
  Context context_;
  Id asked_;
  std::size_t guarded_asks_ = 0;
  bool for_claim_ = false;
  bool for_newborn_ = false;
  bool on_cells_ = false;
  bool for_expectation_ = false;
  bool in_metric_ = false;
  std::optional<std::vector<std::pair<FieldId, Id>>> extremes_;
  std::optional<Id> has_gap_;
  std::optional<std::size_t> variables_born_;
  std::size_t layers_born_ = SIZE_MAX;
  std::map<std::string, Value> locals_;
  std::vector<std::string> also_known_;
  const Node* machine_inputs_ = nullptr;
  std::optional<std::pair<std::size_t, std::optional<FieldId>>> leaving_;
  std::set<const Node*> open_lets_;
  /// A value that did not depend on the guard is kept without one.
  std::map<std::pair<const Node*, std::optional<Id>>, Value> known_lets_;

  std::vector<std::vector<Probe>> probes_;  ///< For each expression that is open, its parts so far.
  std::vector<Id> kept_;
  std::optional<std::pair<std::uint32_t, std::vector<Id>>> last_inference_;

  Compiler* asker_ = nullptr;  ///< Set when the lanes are a query's candidates.
  OpenQuery* query_ = nullptr;
  KindSet selected_;
  std::vector<Id> captured_;  ///< The asker's values that are this program's inputs.
};

inline Value number_value(Id id) { return {{Type::number}, id}; }
inline Value truth_value(Id id) { return {{Type::truth}, id}; }
inline Value place_value(Id x, Id y) { return {{Type::place}, x, y}; }

}  // namespace fuzzysim::model
