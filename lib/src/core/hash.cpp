#include "core/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace fuzzysim {

std::uint64_t hash_bytes(const void* data, std::size_t size, std::uint64_t seed) {
  // An empty vector's data may be null.
  if (data == nullptr) return XXH3_64bits_withSeed("", 0, seed);
  return XXH3_64bits_withSeed(data, size, seed);
}

}  // namespace fuzzysim
