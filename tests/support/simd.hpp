#pragma once

#include <hwy/targets.h>

#include <cstdint>

namespace fuzzysim::test {

/// Calls `body(target name)` with Highway's dispatch pinned to each target that this CPU has.
template <class Body>
void for_each_simd_target(Body body) {
  struct Unpin {
    ~Unpin() { hwy::SetSupportedTargetsForTest(0); }
  } const unpin;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    body(hwy::TargetName(target));
  }
}

}  // namespace fuzzysim::test
