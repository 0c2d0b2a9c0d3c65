#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <optional>
#include <span>
#include <vector>

#include "expr/program.hpp"

namespace fuzzysim::expr {

/// The most lanes in one evaluation.
inline constexpr std::size_t block_size = 256;

using Arguments = std::span<const float* const>;
using Results = std::span<float* const>;

/// Answers a program's host calls, once for a whole block.
class Host {
 public:
  virtual ~Host() = default;
  virtual void call(std::uint32_t request, Arguments arguments, Results results,
                    std::size_t lanes) = 0;
  /// For one lane, the full precision of a request that has more than a float's, such as a sum.
  virtual std::optional<double> precise(std::uint32_t /*request*/, Arguments /*arguments*/) {
    return std::nullopt;
  }
};

/// A checked value was NaN or infinite.
struct NotFinite : std::exception {
  NotFinite(Span where, std::size_t in_lane) : site(where), lane(in_lane) {}
  Span site;
  std::size_t lane;
};

struct alignas(64) Block {
  std::array<float, block_size> lanes{};
  /// Keeps the same lane of neighbouring blocks out of the same set of the cache.
  std::array<float, 16> gap{};
};

/// The registers and call arguments of one evaluation.
struct Frame {
  std::vector<Block> registers;
  std::vector<const float*> arguments;
  std::vector<float*> results;
};

/// One thread's frames. A host call may evaluate another program on the same stack.
class Stack {
  friend class Evaluation;
  std::deque<Frame> frames_;
  std::size_t depth_ = 0;
};

/// Runs a program over a block of lanes in single precision, and holds its outputs.
class Evaluation {
 public:
  Evaluation(const Program& program, std::size_t lanes, Host& host, Stack& stack,
             Arguments inputs = {});
  ~Evaluation() { --stack_.depth_; }
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  const float* output(std::size_t index) const {
    return registers_[program_.outputs[index]].lanes.data();
  }

 private:
  const Program& program_;
  Stack& stack_;
  const Block* registers_ = nullptr;
};

/// Runs a program without inputs for one lane in double precision.
class PreciseEvaluator {
 public:
  void evaluate(const Program& program, Host& host, std::span<double> outputs);

 private:
  void call(const HostCall& call, Host& host);

  std::vector<double> registers_;
  std::vector<float> narrowed_;
  std::vector<const float*> arguments_;
  std::vector<float*> results_;
};

}  // namespace fuzzysim::expr
