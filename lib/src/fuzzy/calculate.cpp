#include "fuzzy/calculate.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "fuzzy/logic.hpp"

namespace fuzzysim::fuzzy {
namespace {

using Op = Formula::Op;

double number_of(bool truth) { return truth ? 1 : 0; }

double of_one(Op op, double a) {
  switch (op) {
    case Op::negate: return -a;
    case Op::neither: return number_of(a == 0);
    case Op::abs: return std::abs(a);
    case Op::ceil: return std::ceil(a);
    case Op::floor: return std::floor(a);
    case Op::round: return std::round(a);
    case Op::sqrt: return std::sqrt(a);
    case Op::exp: return maths::exp(a);
    case Op::log: return maths::log(a);
    case Op::log10: return maths::log10(a);
    case Op::log1p: return maths::log1p(a);
    case Op::sin: return maths::sin(a);
    case Op::cos: return maths::cos(a);
    case Op::tan: return maths::tan(a);
    case Op::asin: return maths::asin(a);
    case Op::acos: return maths::acos(a);
    case Op::atan: return maths::atan(a);
    case Op::sinh: return maths::sinh(a);
    case Op::cosh: return maths::cosh(a);
    case Op::tanh: return maths::tanh(a);
    case Op::asinh: return maths::asinh(a);
    case Op::acosh: return maths::acosh(a);
    case Op::atanh: return maths::atanh(a);
    default: return no_value;
  }
}

double of_two(Op op, double a, double b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::power: return maths::pow(a, b);
    case Op::fmod: return std::fmod(a, b);
    case Op::min: return lesser(a, b);
    case Op::max: return greater(a, b);
    case Op::atan2: return maths::atan2(a, b);
    case Op::both: return number_of(a != 0 && b != 0);
    case Op::either: return number_of(a != 0 || b != 0);
    default: return number_of(compare(op, a, b));
  }
}

double read(std::span<const double> variables, std::size_t index) {
  return index < variables.size() ? variables[index] : no_value;
}

}  // namespace

double calculate(const Formula& formula, double x, const Values& values) {
  switch (formula.op) {
    case Op::number: return formula.value;
    case Op::x: return x;
    case Op::input: return read(values.inputs, formula.index);
    case Op::output: return read(values.outputs, formula.index);
    default: break;
  }
  const double a = calculate(formula.parts[0], x, values);
  if (formula.parts.size() == 1) return of_one(formula.op, a);
  return of_two(formula.op, a, calculate(formula.parts[1], x, values));
}

}  // namespace fuzzysim::fuzzy
