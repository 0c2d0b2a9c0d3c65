#pragma once

#include <cstddef>
#include <memory>

#include "core/function_ref.hpp"

namespace fuzzysim {

/// The one parallel-for. Results must depend on how work is cut into tasks at most, and never on
/// which worker takes a task; a worker's number only picks its scratch space.
class Workers {
 public:
  using Body = FunctionRef<void(std::size_t task, unsigned worker)>;
  static constexpr unsigned max_count = 256;

  /// With 0, as many as the machine has cores. Threads start when they are first needed.
  explicit Workers(unsigned count = 1);
  ~Workers();

  unsigned count() const { return count_; }

  /// Runs tasks 0 to `tasks` - 1 and waits for them. If some throw, the exception of the first of
  /// those tasks is rethrown. Calls do not nest.
  void for_each(std::size_t tasks, Body body);

 private:
  class Pool;
  unsigned count_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace fuzzysim
