#include <cmath>
#include <cstring>
#include <limits>
#include <random>

#include "expr/builder.hpp"
#include "support/catch.hpp"
#include "support/no_host.hpp"
#include "support/simd.hpp"

namespace fuzzysim::expr {
namespace {

constexpr float undefined = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

bool same_bits(float a, float b) {
  return (std::isnan(a) && std::isnan(b)) || (a == b && std::signbit(a) == std::signbit(b));
}

/// Builds a random program beside the plain values that it should give.
class RandomProgram {
 public:
  static constexpr std::uint32_t input_count = 4;

  RandomProgram(unsigned seed, std::size_t lanes) : random_(seed), lanes_(lanes) {
    const std::vector<float> awkward = {0, -0.0F, 1,     0.5F,   -1,       0.25F,
                                        3, -7.5F, 1e30F, 1e-30F, infinity, undefined};
    for (std::uint32_t i = 0; i < input_count; ++i) {
      std::vector<float> column(lanes);
      for (float& value : column) value = awkward[pick(awkward.size())];
      add(code_.input(i), column);
    }
    for (const float constant : {0.0F, 1.0F, 0.5F, -2.0F})
      add(code_.constant(constant), std::vector<float>(lanes, constant));
    // This leaves a value that the builder knows to be defined, so that its short cuts are tried.
    add_result(Op::otherwise, 0, input_count + 3, 0);
    for (int i = 0; i < 60; ++i) add_operation();
  }

  bool matches() const {
    std::vector<const float*> inputs;
    for (std::uint32_t i = 0; i < input_count; ++i) inputs.push_back(values_[i].data());
    const std::size_t first = ids_.size() / 2;
    const Program program = code_.finish(std::span(ids_).subspan(first));
    test::NoHost host;
    Stack stack;
    const Evaluation evaluation(program, lanes_, host, stack, inputs);
    for (std::size_t i = first; i < ids_.size(); ++i) {
      if (!std::equal(values_[i].begin(), values_[i].end(), evaluation.output(i - first),
                      same_bits))
        return false;
    }
    return true;
  }

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }
  void add(Id id, std::vector<float> values) {
    ids_.push_back(id);
    values_.push_back(std::move(values));
  }
  void add_result(Op op, std::size_t a, std::size_t b, std::size_t c) {
    std::vector<float> result(lanes_);
    for (std::size_t i = 0; i < lanes_; ++i)
      result[i] = static_cast<float>(apply(op, values_[a][i], values_[b][i], values_[c][i]));
    const Id id = code_.op(op, ids_[a], ids_[b], ids_[c]);
    // Folding is in doubles, so a constant that a float cannot hold would rightly differ later.
    if (const auto known = code_.constant_value(id); known && *known != result[0]) return;
    add(id, std::move(result));
    if (op >= Op::less && op <= Op::either) truths_.push_back(ids_.size() - 1);
  }

  void add_operation() {
    const auto op = static_cast<Op>(
        static_cast<std::size_t>(Op::add) +
        pick(static_cast<std::size_t>(Op::cos) - static_cast<std::size_t>(Op::add) + 1));
    const bool logical = op == Op::both || op == Op::either;
    const auto operand = [&] {
      return logical || pick(3) == 0 ? truths_[pick(truths_.size())] : pick(ids_.size());
    };
    const std::size_t a = operand();
    const std::size_t b = operand();
    add_result(op, a, b, operand());
  }

  std::mt19937 random_;
  std::size_t lanes_;
  Builder code_;
  std::vector<Id> ids_;
  std::vector<std::vector<float>> values_;
  std::vector<std::size_t> truths_ = {input_count, input_count + 1, input_count + 2};
};

TEST_CASE("random programs give the bits of plain arithmetic on every SIMD target") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    const RandomProgram program(seed, std::vector<std::size_t>{1, 7, 16, 37, block_size}[seed % 5]);
    test::for_each_simd_target([&](const char* target) {
      CAPTURE(seed, target);
      REQUIRE(program.matches());
    });
  }
}

TEST_CASE("what is undefined spreads, unless the result does not depend on it") {
  CHECK(std::isnan(apply(Op::divide, 1, 0, 0)));
  CHECK(std::isnan(apply(Op::less, undefined, 1, 0)));
  CHECK(std::isnan(apply(Op::max, 1, undefined, 0)));
  CHECK(std::isnan(apply(Op::both, 1, undefined, 0)));
  CHECK(apply(Op::both, undefined, 0, 0) == 0);
  CHECK(apply(Op::either, 1, undefined, 0) == 1);
  CHECK(apply(Op::select, 0, undefined, 4) == 4);
  CHECK(apply(Op::otherwise, undefined, 4, 0) == 4);
}

TEST_CASE("a check names the first lane that is not finite, and ignores lanes past the count") {
  Builder code;
  code.check(code.input(0), {3, 14, 15});
  const Program program = code.finish({});
  std::vector<float> column(block_size, 1);
  column[40] = infinity;
  column[90] = undefined;
  const std::vector<const float*> inputs = {column.data()};
  test::NoHost host;
  Stack stack;
  test::for_each_simd_target([&](const char*) {
    try {
      const Evaluation evaluation(program, 100, host, stack, inputs);
      FAIL("nothing was thrown");
    } catch (const NotFinite& error) {
      CHECK(error.lane == 40);
      CHECK(error.site.offset == 14);
    }
    CHECK_NOTHROW(Evaluation(program, 40, host, stack, inputs));
  });
}

TEST_CASE("a repeated value is computed once, and an unused one not at all") {
  Builder code;
  const Id sum = code.op(Op::add, code.input(0), code.input(1));
  CHECK(code.op(Op::add, code.input(0), code.input(1)) == sum);
  code.host(7, {sum}, 1);
  const std::vector<Id> outputs = {code.op(Op::multiply, sum, sum)};
  CHECK(test::outputs_for(code.finish(outputs), {2, 3}) == std::vector<float>{25});
}

TEST_CASE("a long chain needs only a few registers") {
  Builder code;
  std::vector<Id> total = {code.input(0)};
  for (int i = 1; i <= 1000; ++i) total[0] = code.op(Op::add, total[0], code.constant(i));
  const Program program = code.finish(total);
  CHECK(program.register_count <= 4);
  CHECK(test::outputs_for(program, {1}) == std::vector<float>{500501});
}

}  // namespace
}  // namespace fuzzysim::expr
