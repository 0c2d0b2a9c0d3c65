#include <cmath>
#include <cstddef>
#include <cstdint>

#include "fuzzy/fuzzylite_peer.hpp"
#include "fuzzy/rows.hpp"
#include "fuzzy/varied_systems.hpp"
#include "support/catch.hpp"

namespace fuzzysim::fuzzy {
namespace {

#ifdef FUZZYSIM_HAVE_FUZZYLITE

/// Unbounded sums can make a rule stronger than 1, where some hedges have no value.
bool hedges_more_than_truth(const System& system, const Explanation& why) {
  for (std::size_t b = 0; b < system.blocks.size(); ++b) {
    for (std::size_t r = 0; r < why.strengths[b].size(); ++r) {
      const bool hedged = !system.blocks[b].rules[r].conclusions.back().hedges.empty();
      if (hedged && why.strengths[b][r] > 1) return true;
    }
  }
  return false;
}

void compare_with_peer(std::uint32_t seed) {
  VariedSystems random(seed, seed % 4 == 0);
  const Engine engine(random.system());
  FuzzylitePeer peer(engine.system());
  INFO(peer.text());
  Row previous(engine.system().outputs.size(), static_cast<float>(no_value));
  for (int count = 0; count < 10; ++count) {
    const std::vector<double> row = random.row();
    const Explanation ours = engine.explain(Row(row.begin(), row.end()), previous);
    peer.process(row);
    bool comparable = !hedges_more_than_truth(engine.system(), ours);
    for (std::size_t i = 0; i < previous.size(); ++i) {
      const double theirs = peer.output(i);
      if (std::isfinite(theirs)) previous[i] = static_cast<float>(theirs);
      // Where what fires has no area we fall back, and fuzzylite gives NaN or an arbitrary place.
      const Explanation::OutputPart& part = ours.outputs[i];
      comparable = comparable && (part.fired || !peer.has_fired(i));
      if (!comparable) continue;
      CAPTURE(seed, row, i, part.value, theirs);
      CHECK(agree(part.value, theirs, 1e-4));
    }
  }
}

TEST_CASE("Random systems of every kind agree with fuzzylite") {
  for (std::uint32_t seed = 0; seed < 1000; ++seed) compare_with_peer(seed);
}

#else

TEST_CASE("Random systems of every kind agree with fuzzylite") {
  WARN("skipped: libfuzzylite is not installed");
}

#endif

}  // namespace
}  // namespace fuzzysim::fuzzy
