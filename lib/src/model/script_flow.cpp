// The steps that decide which others run.
#include <algorithm>

#include "model/script_binder.hpp"

namespace fuzzysim::model {

void ScriptBinder::add_if(const Node& node, Compiler& compiler) {
  const Node& condition = node["if"];
  if (!node["then"].present()) binding_.diagnostics.error(condition.key_span, "'if' needs 'then'");
  const Pc branch =
      append({step::Branch{}, compiler.finish({compiler.holds(condition, 1)}), condition.key_span});
  add_steps(node["then"]);
  const Pc jump = append({step::Jump{}});
  kind_.steps[branch].what = step::Branch{next_pc()};
  add_steps(node["else"]);
  kind_.steps[jump].what = step::Jump{next_pc()};
}

void ScriptBinder::add_group(const Node& node, Compiler&) { add_steps(node["do"]); }

void ScriptBinder::add_repeat(const Node& node, Compiler& compiler) {
  const Node& count = node["repeat"];
  if (!node["does"].present()) binding_.diagnostics.error(count.key_span, "'repeat' needs 'does'");
  const FieldId left = binding_.hidden_field(kind_id_, count.key_span);
  expr::Builder& code = compiler.code();
  const Id rounds = code.clamp(compiler.number(count, 0, Bounds::from(0, max_whole)), 0, max_whole);
  append({step::Set{{left}}, compiler.finish({code.op(Op::floor, rounds)}), count.key_span});
  Compiler loop(binding_, kind_id_);
  const Pc top = append({step::Branch{}, loop.finish({loop.own(left)})});
  const step::Round round{left, binding_.field("#rounds", count.key_span),
                          binding_.field("#rounds_tick", count.key_span)};
  if (std::count(kind_.fields.begin(), kind_.fields.end(), round.tally) == 0)
    kind_.fields.insert(kind_.fields.end(), {round.tally, round.tallied_in});
  append({round, {}, count.key_span});
  add_steps(node["does"]);
  for (Pc pc = top + 2; pc < next_pc(); ++pc) kind_.steps[pc].rounds.push_back(left);
  append({step::Jump{top}});
  kind_.steps[top].what = step::Branch{next_pc()};
}

// A round that takes no time waits for the next tick, since nothing else would end the loop.
void ScriptBinder::add_repeat_until(const Node& node, Compiler& compiler) {
  const Node& condition = node["repeat_until"];
  if (!node["does"].present())
    binding_.diagnostics.error(condition.key_span, "'repeat_until' needs 'does'");
  const FieldId fresh = binding_.countdown(kind_id_, condition.key_span);
  const Pc top = append({step::Branch{},
                         compiler.finish({compiler.code().negation(compiler.holds(condition, 1))}),
                         condition.key_span});
  Compiler loop(binding_, kind_id_);
  // At most two rounds meet in a tick, so it is enough to tell odd ones from even.
  const FieldId odd = binding_.hidden_field(kind_id_, condition.key_span);
  append({step::Set{{fresh, odd}},
          loop.finish({loop.code().constant(1), loop.code().negation(loop.own(odd))})});
  add_steps(node["does"]);
  for (Pc pc = top + 2; pc < next_pc(); ++pc) kind_.steps[pc].rounds.push_back(odd);
  append({step::WaitUntil{}, loop.finish({loop.code().equals(loop.own(fresh), 0)})});
  append({step::Jump{top}});
  kind_.steps[top].what = step::Branch{next_pc()};
}

void ScriptBinder::add_fail(const Node& node, Compiler&) {
  append({step::Fail{binding_.label(node["fail"].text)}, {}, node["fail"].key_span});
}

// The jumps at both ends keep whoever waits for a step under that step's handler. The one
// that starts the handler keeps a second failure in one tick from skipping it.
void ScriptBinder::add_guarded(FunctionRef<void()> body, const Node& handler, bool fails_after) {
  const Pc first = append({step::Jump{next_pc() + 1}}) + 1;
  body();
  const Pc last = append({step::Jump{}});
  append({step::Jump{last + 2}});
  for (Pc pc = first; pc <= last + 1; ++pc) {
    if (!kind_.steps[pc].handler) kind_.steps[pc].handler = last + 1;
  }
  add_steps(handler);
  if (fails_after) append({step::Fail{LabelId::none}});
  kind_.steps[last].what = step::Jump{next_pc()};
}

}  // namespace fuzzysim::model
