#include "fuzzy/calculate.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "fuzzy/logic.hpp"

namespace fuzzysim::fuzzy {
namespace {

using Operation = Formula::Op;

double number_of(bool truth) { return truth ? 1 : 0; }

double of_one(Operation op, double a) {
  switch (op) {
    case Operation::negate: return -a;
    case Operation::neither: return number_of(a == 0);
    case Operation::abs: return std::abs(a);
    case Operation::ceil: return std::ceil(a);
    case Operation::floor: return std::floor(a);
    case Operation::round: return std::round(a);
    case Operation::sqrt: return std::sqrt(a);
    case Operation::exp: return maths::exp(a);
    case Operation::log: return maths::log(a);
    case Operation::log10: return maths::log10(a);
    case Operation::log1p: return maths::log1p(a);
    case Operation::sin: return maths::sin(a);
    case Operation::cos: return maths::cos(a);
    case Operation::tan: return maths::tan(a);
    case Operation::asin: return maths::asin(a);
    case Operation::acos: return maths::acos(a);
    case Operation::atan: return maths::atan(a);
    case Operation::sinh: return maths::sinh(a);
    case Operation::cosh: return maths::cosh(a);
    case Operation::tanh: return maths::tanh(a);
    case Operation::asinh: return maths::asinh(a);
    case Operation::acosh: return maths::acosh(a);
    case Operation::atanh: return maths::atanh(a);
    default: return no_value;
  }
}

double of_two(Operation op, double a, double b) {
  switch (op) {
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b;
    case Operation::power: return maths::pow(a, b);
    case Operation::fmod: return std::fmod(a, b);
    case Operation::min: return lesser(a, b);
    case Operation::max: return greater(a, b);
    case Operation::atan2: return maths::atan2(a, b);
    case Operation::both: return number_of(a != 0 && b != 0);
    case Operation::either: return number_of(a != 0 || b != 0);
    default: return number_of(compare(op, a, b));
  }
}

double read(std::span<const double> variables, std::size_t index) {
  return index < variables.size() ? variables[index] : no_value;
}

}  // namespace

double calculate(const Formula& formula, double x, const Values& values) {
  switch (formula.op) {
    case Operation::number: return formula.value;
    case Operation::x: return x;
    case Operation::input: return read(values.inputs, formula.index);
    case Operation::output: return read(values.outputs, formula.index);
    default: break;
  }
  const double a = calculate(formula.parts[0], x, values);
  if (formula.parts.size() == 1) return of_one(formula.op, a);
  return of_two(formula.op, a, calculate(formula.parts[1], x, values));
}

}  // namespace fuzzysim::fuzzy
