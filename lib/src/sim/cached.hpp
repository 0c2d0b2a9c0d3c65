#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace fuzzysim::sim {

/// Names a stretch of a run in which something does not change. The first is 1.
using Epoch = std::uint64_t;

/// A value that the first thread to need it in an epoch works out for all. It must follow from the
/// state alone, so that no result depends on who asked first, or on whether anyone did.
template <class T>
class Cached {
 public:
  template <class Refresh>
  const T& get(Epoch now, Refresh refresh) {
    if (epoch_.load(std::memory_order_acquire) != now) {
      const std::lock_guard lock(mutex_);
      if (epoch_.load(std::memory_order_relaxed) != now) {
        refresh(value_);
        epoch_.store(now, std::memory_order_release);
      }
    }
    return value_;
  }

 private:
  std::mutex mutex_;
  std::atomic<Epoch> epoch_ = 0;
  T value_{};
};

}  // namespace fuzzysim::sim
