#include <cmath>

#include "expr/evaluation.hpp"

namespace fuzzysim::expr {

void PreciseEvaluator::call(const HostCall& call, Host& host) {
  arguments_.clear();
  results_.clear();
  for (const Register r : call.arguments) {
    narrowed_[r] = static_cast<float>(registers_[r]);
    arguments_.push_back(&narrowed_[r]);
  }
  if (const auto value = host.precise(call.request, arguments_)) {
    registers_[call.results[0]] = *value;
    return;
  }
  for (const Register r : call.results) results_.push_back(&narrowed_[r]);
  host.call(call.request, arguments_, results_, 1);
  for (const Register r : call.results) registers_[r] = narrowed_[r];
}

void PreciseEvaluator::evaluate(const Program& program, Host& host, std::span<double> outputs) {
  registers_.resize(program.register_count);
  narrowed_.resize(program.register_count);
  for (const Instruction& in : program.code) {
    if (in.op == Op::constant) {
      registers_[in.result] = program.constants[in.a];
    } else if (in.op == Op::host) {
      call(program.calls[in.a], host);
    } else if (in.op == Op::check) {
      if (!std::isfinite(registers_[in.a])) throw NotFinite(program.sites[in.b], 0);
    } else {
      registers_[in.result] = apply(in.op, registers_[in.a], registers_[in.b], registers_[in.c]);
    }
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = registers_[program.outputs[i]];
}

}  // namespace fuzzysim::expr
