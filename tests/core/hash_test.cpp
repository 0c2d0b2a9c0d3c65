#include "core/hash.hpp"

#include <cstdint>
#include <vector>

#include "support/catch.hpp"

namespace fuzzysim {
namespace {

struct Part {
  std::vector<float> values;
  std::uint32_t count = 0;
  int scratch = 0;

  template <class Visitor>
  void visit(Visitor& field) const {
    field(values);
    field(count);
  }
};

template <class... Fields>
std::uint64_t hash_of(const Fields&... fields) {
  Hasher hasher;
  (hasher(fields), ...);
  return hasher.value();
}

}  // namespace

TEST_CASE("hashes are those of XXH3, so they can be stored") {
  CHECK(hash_text("") == 0x2D06800538D394C2);
  CHECK(hash_text("abc") == 0x78AF5F94892F3950);
  CHECK(hash_bytes(nullptr, 0, 7) == hash_text("", 7));
  CHECK(hash_text("abc", 1) != hash_text("abc"));
}

TEST_CASE("a hash depends on the order of fields and on where each array ends") {
  using Ints = std::vector<int>;
  CHECK(hash_pair(1, 2) != hash_pair(2, 1));
  CHECK(hash_of(1, 2) != hash_of(2, 1));
  CHECK(hash_of(Ints{1, 2}, Ints{3}) != hash_of(Ints{1}, Ints{2, 3}));
  CHECK(hash_of(Ints{}, Ints{1}) != hash_of(Ints{1}, Ints{}));
  CHECK(hash_of(0.0F) != hash_of(-0.0F));
}

TEST_CASE("a state is hashed by the fields that it lists, wherever they are stored") {
  const std::vector<Part> parts = {{{1, 2}, 3}, {{}, 4}};
  std::vector<Part> copy = parts;
  copy[0].scratch = 9;
  CHECK(hash_of(copy) == hash_of(parts));
  copy[0].values[1] = 5;
  CHECK(hash_of(copy) != hash_of(parts));
  copy = parts;
  ++copy[1].count;
  CHECK(hash_of(copy) != hash_of(parts));
}

}  // namespace fuzzysim
