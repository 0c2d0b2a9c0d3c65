// The words of FIS, and which tools know each.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source_text.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::formats::fis {

enum Dialect : std::uint8_t { matlab = 1, octave = 2, fuzzylite = 4 };
inline constexpr unsigned everyone = matlab | octave | fuzzylite;

/// MATLAB and Octave take them from end to end.
inline constexpr std::uint32_t usual_samples = 101;

template <class Meaning>
struct Word {
  std::string_view name;
  Meaning meaning;
  unsigned known_to = everyone;
};

struct Function {
  fuzzy::Shape shape;
  /// Where FIS has each of our first parameters.
  std::array<std::uint8_t, 4> places{0, 1, 2, 3};

  std::size_t place(std::size_t ours) const { return ours < places.size() ? places[ours] : ours; }
};

std::span<const Word<fuzzy::Conjunction>> conjunctions();
std::span<const Word<fuzzy::Disjunction>> disjunctions();
std::span<const Word<fuzzy::Defuzzifier>> defuzzifiers();
std::span<const Word<Function>> functions();

template <class Meaning>
const Word<Meaning>* find(std::span<const Word<Meaning>> words, std::string_view name) {
  for (const Word<Meaning>& word : words) {
    if (same_but_for_case(word.name, name)) return &word;
  }
  return nullptr;
}

/// The hedges that the fraction of a rule's index stands for.
struct Fraction {
  int hundredths;
  std::vector<fuzzy::Hedge> hedges;
};

/// fuzzylite's `any`, which has no term.
inline constexpr int any_hundredths = 99;

/// In Octave the fraction is a tenth of a power, and on a Sugeno conclusion a tenth of a root.
std::vector<Fraction> fractions(Dialect dialect, bool sugeno_conclusion);

fuzzy::SampleAt usual_sample_at(Dialect dialect);
/// What the output is when no rule fires.
double usual_fallback(Dialect dialect, const fuzzy::Variable& output);

/// Whether it is a difference of sigmoids that is negative somewhere, where the tools disagree.
bool changes_sign(const fuzzy::Term& term);
/// The same for Sugeno terms that have the same value, which Octave takes for one.
std::string value_key(const fuzzy::Term& term);

}  // namespace fuzzysim::formats::fis
