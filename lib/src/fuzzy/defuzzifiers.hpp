// Each defuzzifier turns an output's clipped terms into a mass, whose centre is the output.
#pragma once

#include <span>
#include <vector>

#include "fuzzy/builder.hpp"
#include "fuzzy/plain.hpp"
#include "fuzzy/program.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// A term, reshaped by hedges and cut off at the strength of the rules that conclude it.
struct ClippedTerm {
  const Term* term = nullptr;
  std::span<const Hedge> hedges;
  Value height{};
};

/// The two outer ends of each term's plateau, weighted by its height, in the output's own units.
std::vector<WeightedPoint> plateau_ends(const Output& output, std::span<const ClippedTerm> terms,
                                        Builder& builder);

/// The aggregate's exact area and moment, in the frame of the output's variable.
std::vector<Slab> exact_slabs(const Output& output, std::span<const ClippedTerm> terms,
                              Builder& builder);

/// The aggregate at the output's sample points, in the frame of its variable.
Samples sample_terms(const Output& output, const OutputPlan& plan,
                     std::span<const ClippedTerm> terms, Builder& builder);

}  // namespace fuzzysim::fuzzy
