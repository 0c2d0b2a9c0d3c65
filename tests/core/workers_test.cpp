#include "core/workers.hpp"

#include <stdexcept>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace fuzzysim {

TEST_CASE("every task runs once, on a worker that exists") {
  Workers workers(GENERATE(1U, 2U, 7U));
  std::vector<int> runs(1000);
  workers.for_each(runs.size(), [&](std::size_t task, unsigned worker) {
    runs[task] += worker < workers.count() ? 1 : 100;
  });
  CHECK(runs == std::vector<int>(1000, 1));
}

TEST_CASE("the first failing task is the one reported at any thread count") {
  Workers workers(GENERATE(1U, 2U, 7U));
  const auto fail_some = [](std::size_t task, unsigned) {
    if (task % 100 == 42) throw std::runtime_error(std::to_string(task));
  };
  CHECK_THROWS_WITH(workers.for_each(1000, fail_some), "42");
}

}  // namespace fuzzysim
