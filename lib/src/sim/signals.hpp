#pragma once

#include <vector>
#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// Who will hear it is decided now. `values` are the step's outputs.
Failure post(Run& run, Address by, const model::Step& whole, const float* values);
/// Takes the dead out of the mail, as receivers and as values.
void clear_mail_of_the_dead(Run& run);

/// Runs the `hears` triggers. An entity hears its signals one after another, in the order of
/// sending.
class Hearing {
 public:
  void step(Run& run, Settler& settler);

 private:
  struct Turn {
    std::uint32_t round = 0;
    Mail::Delivery delivery;
  };

  void hear(Run& run, Settler& settler, std::span<const Turn> round);

  Mail mail_;
  std::vector<std::uint32_t> counts_;  ///< By handle.
  std::vector<Turn> turns_;
  std::vector<Settler::Cursor> starts_;
};

}  // namespace fuzzysim::sim
