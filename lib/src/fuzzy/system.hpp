// A Mamdani system as plain data. Everything refers to everything else by index.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fuzzysim::fuzzy {

struct Corner {
  float x = 0;
  float y = 0;  ///< In [0, 1].
};

/// Straight between its corners, and flat beyond the first and the last. x never decreases; equal
/// x is a vertical edge, on which the membership is the highest value.
struct Term {
  std::string name;
  std::vector<Corner> corners;
};

struct Variable {
  std::string name;
  float low = 0;
  float high = 1;
  std::vector<Term> terms;
};

/// x², √x and 1 − x.
enum class Hedge { very, fairly, negation };

struct Condition {
  enum class Kind {
    is,      ///< The membership of input `input` in its term `term`.
    all,     ///< The least of the parts; 1 if there are none.
    any,     ///< The greatest of the parts; 0 if there are none.
    hedged,  ///< `hedge` of the one part.
    given,   ///< The caller's truth number `input`, counted from 0 and limited to [0, 1].
  };

  Kind kind = Kind::is;
  std::uint32_t input = 0;
  std::uint32_t term = 0;
  Hedge hedge = Hedge::very;
  std::vector<Condition> parts;
};

struct Conclusion {
  std::uint32_t output = 0;
  std::uint32_t term = 0;
  std::vector<Hedge> hedges;  ///< They reshape the term. As written: the last applies first.
};

struct Rule {
  Condition condition;
  float weight = 1;  ///< In [0, 1].
  std::vector<Conclusion> conclusions;
};

enum class Defuzzifier { maxav, centroid };
enum class Aggregation { max, sum };
enum class SampleAt { midpoints, ends };

inline constexpr std::uint32_t max_samples = 1'000'000;

struct Output {
  Variable variable;
  Defuzzifier defuzzifier = Defuzzifier::centroid;
  Aggregation aggregation = Aggregation::max;
  std::uint32_t samples = 0;  ///< With 0 the centroid is exact.
  SampleAt sample_at = SampleAt::midpoints;
  float fallback = 0;  ///< The value when no rule fires, or what fires has no area in the range.
};

struct System {
  std::string name;
  std::vector<Variable> inputs;
  std::vector<Output> outputs;
  std::vector<Rule> rules;
  std::uint32_t given_count = 0;
};

}  // namespace fuzzysim::fuzzy
