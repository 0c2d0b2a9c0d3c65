#include "sim/interpreter.hpp"

#include <algorithm>

#include "sim/walking.hpp"

namespace fuzzysim::sim {

using model::decode;
namespace step = model::step;

Interpreter::Interpreter(Run& run, Worker& worker, KindId kind)
    : run_(run),
      worker_(worker),
      id_(kind),
      kind_(run.kind(kind)),
      population_(run.state[kind]),
      conduct_(run, worker, kind),
      first_(static_cast<Pc>(kind_.steps.size())) {
  if (worker.rows_at_step.size() < kind_.steps.size())
    worker.rows_at_step.resize(kind_.steps.size());
}

// Also after an error, since the worker goes on to other tasks.
Interpreter::~Interpreter() {
  for (Pc pc = first_; pc < end_; ++pc) worker_.rows_at_step[pc].clear();
}

void Interpreter::schedule(Row row, Pc pc) {
  worker_.rows_at_step[pc].push_back(row);
  first_ = std::min(first_, pc);
  end_ = std::max(end_, pc + 1);
}

// Steps only ever lead forward, so one sweep meets everyone.
void Interpreter::run() {
  for (Pc pc = first_; pc < end_; ++pc) {
    const std::vector<Row>& rows = worker_.rows_at_step[pc];
    if (rows.empty()) continue;
    const model::Step& step = kind_.steps[pc];
    const Outputs outputs(run_, worker_, step.program, {id_, rows});
    std::visit([&](const auto& what) { perform(what, {pc, step, rows, outputs}); }, step.what);
  }
}

void Interpreter::queue(const Batch& batch, std::size_t lane, Command::Type type, Handle target) {
  const auto first_value = static_cast<std::uint32_t>(worker_.values.size());
  for (std::size_t i = 0; i < batch.step.program.outputs.size(); ++i)
    worker_.values.push_back(batch.out[i][lane]);
  // An action waits for the end of the tick, to learn whether its cast is refused.
  const bool awaits_cast = type == Command::Type::cast && batch.step.in_action;
  if (awaits_cast) sleep(batch.rows[lane], batch.pc, never);
  const Pc resume = type == Command::Type::die || awaits_cast ? Command::no_step : batch.pc + 1;
  conduct_.queue(batch.rows[lane], {type, {}, batch.pc, resume, target, first_value});
}

void Interpreter::sleep(Row row, Pc resume, Tick wake) {
  population_.minds[row].pc = resume;
  population_.wakes[row] = wake;
}

void Interpreter::perform(const step::Set& set, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    for (std::size_t f = 0; f < set.fields.size(); ++f)
      population_[set.fields[f]][batch.rows[i]] = batch.out[f][i];
    schedule(batch.rows[i], batch.pc + 1);
  }
}

// The tick in which a wait starts counts towards it, unless another wait has used that tick up.
// So a wait of 3s ends 3s after it began, and an action that only waits 1s repeats once a second.
void Interpreter::perform(const step::Wait&, const Batch& batch) {
  const Tick now = run_.state.tick;
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const Row row = batch.rows[i];
    Tick& spent = population_.minds[row].spent;
    const Tick ticks = run_.model.run.step.ticks_nearest(batch.out[0][i]);
    if (ticks > 0) spent = now + ticks - (spent == now ? 0 : 1);
    if (ticks == 0 || spent == now) {
      schedule(row, batch.pc + 1);
    } else {
      sleep(row, batch.pc + 1, spent);
    }
  }
}

void Interpreter::perform(const step::Timeout&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const Row row = batch.rows[i];
    population_.minds[row].deadline =
        run_.state.tick + run_.model.run.step.ticks_nearest(batch.out[0][i]);
    schedule(row, batch.pc + 1);
  }
}

void Interpreter::perform(const step::WaitUntil& wait, const Batch& batch) {
  const float* holds = batch.out[0];
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const Row row = batch.rows[i];
    if (holds[i] > 0) {
      schedule(row, batch.pc + 1);
    } else if (wait.timed && run_.state.tick >= population_.minds[row].deadline) {
      conduct_.fail(row, failure::timeout);
    } else {
      sleep(row, batch.pc, at_once);
    }
  }
}

void Interpreter::perform(const step::WalkTo&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const Row row = batch.rows[i];
    const Point place{batch.out[0][i], batch.out[1][i]};
    switch (set_out(run_, {id_, row}, place, decode<Handle>(batch.out[2][i]))) {
      case Departure::under_way: sleep(row, batch.pc + 1, never); break;
      case Departure::already_there: schedule(row, batch.pc + 1); break;
      case Departure::no_target: conduct_.fail(row, failure::no_target); break;
      case Departure::no_path: conduct_.fail(row, failure::no_path); break;
    }
  }
}

void Interpreter::perform(const step::Claim&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const Row row = batch.rows[i];
    const auto target = decode<Handle>(batch.out[0][i]);
    const Address at = run_.state.find(target);
    if (!at.alive()) {
      conduct_.fail(row, failure::no_target);
    } else if (!run_.kind(at.kind).slots.empty()) {
      queue(batch, i, Command::Type::claim, target);
      worker_.commands.back().saw_free_slot = run_.state.value(at, FieldId::free_slots) > 0;
    } else {
      population_[FieldId::claimed][row] = model::encode(target);
      schedule(row, batch.pc + 1);
    }
  }
}

void Interpreter::perform(const step::Release&, const Batch& batch) {
  for (const Row row : batch.rows) {
    if (conduct_.release(row, batch.pc + 1)) schedule(row, batch.pc + 1);
  }
}

void Interpreter::perform(const step::Transfer& transfer, const Batch& batch) {
  constexpr std::array<Command::Type, 4> by_way = {Command::Type::take, Command::Type::give,
                                                   Command::Type::produce, Command::Type::consume};
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    queue(batch, i, by_way[model::index(transfer.way)], decode<Handle>(batch.out[0][i]));
  }
}

void Interpreter::perform(const step::Burn& burn, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    queue(batch, i, burn.ignites ? Command::Type::ignite : Command::Type::douse,
          decode<Handle>(batch.out[2][i]));
  }
}

void Interpreter::perform(const step::Spawn&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) queue(batch, i, Command::Type::spawn);
}

void Interpreter::perform(const step::Die&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) queue(batch, i, Command::Type::die);
}

void Interpreter::perform(const step::Each&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) queue(batch, i, Command::Type::each);
}

void Interpreter::perform(const step::Cast&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) queue(batch, i, Command::Type::cast);
}

void Interpreter::perform(const step::Grab&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) queue(batch, i, Command::Type::grab);
}

void Interpreter::perform(const step::Throw&, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) queue(batch, i, Command::Type::let_go);
}

void Interpreter::perform(const step::Log& log, const Batch& batch) {
  const bool has_value = !batch.step.program.outputs.empty();
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    run_.emit(worker_, {id_, batch.rows[i]},
              {"log", run_.model.label(log.name), has_value ? batch.out[0][i] : Event::no_value});
    schedule(batch.rows[i], batch.pc + 1);
  }
}

void Interpreter::perform(const step::Branch& branch, const Batch& batch) {
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    schedule(batch.rows[i], batch.out[0][i] > 0 ? batch.pc + 1 : branch.otherwise);
  }
}

void Interpreter::perform(const step::Jump& jump, const Batch& batch) {
  for (const Row row : batch.rows) schedule(row, jump.target);
}

void Interpreter::perform(const step::End& end, const Batch& batch) {
  for (const Row row : batch.rows) {
    if (end.of == step::End::Of::action) conduct_.finish(row);
    if (end.of == step::End::Of::state) conduct_.set_done(row, true);
  }
}

}  // namespace fuzzysim::sim
