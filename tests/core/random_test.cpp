#include "core/random.hpp"

#include <array>
#include <cstdint>
#include <set>

#include "support/catch.hpp"

namespace fuzzysim {
namespace {

std::uint32_t low(std::uint64_t bits) { return static_cast<std::uint32_t>(bits); }
std::uint32_t high(std::uint64_t bits) { return static_cast<std::uint32_t>(bits >> 32); }

/// Philox4x32-10 in plain arithmetic.
Draw philox(Draw words, std::uint64_t key) {
  for (std::uint32_t round = 0; round < 10; ++round) {
    const std::uint64_t first = std::uint64_t{0xD2511F53} * words[0];
    const std::uint64_t second = std::uint64_t{0xCD9E8D57} * words[2];
    words = {high(second) ^ words[1] ^ (low(key) + round * 0x9E3779B9), low(second),
             high(first) ^ words[3] ^ (high(key) + round * 0xBB67AE85), low(first)};
  }
  return words;
}

}  // namespace

TEST_CASE("the plain Philox gives the known answers published with Random123") {
  CHECK(philox({}, 0) == Draw{0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8});
  CHECK(philox({~0U, ~0U, ~0U, ~0U}, UINT64_MAX) ==
        Draw{0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD});
  CHECK(philox({0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344}, 0x299F31D0A4093822) ==
        Draw{0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1});
}

TEST_CASE("a draw is Philox of entity, tick and attempt, keyed by seed and purpose") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const std::uint64_t entity = hash_pair(seed, 1);
    const std::uint64_t moment = hash_pair(seed, 2);
    const RandomStream stream(Seed{seed}, purpose_of("test"));
    REQUIRE(stream.draw(EntityKey{entity}, low(moment), high(moment)) ==
            philox({low(entity), high(entity), low(moment), high(moment)},
                   hash_pair(seed, hash_text("test"))));
  }
}

TEST_CASE("neighbouring seeds, purposes, entities, ticks and attempts draw differently") {
  std::set<Draw> draws;
  for (std::uint32_t i = 0; i < 1024; ++i) {
    const auto part = [&](unsigned n) { return (i >> (2 * n)) & 3U; };
    const RandomStream stream(Seed{part(0)}, Purpose{part(1)});
    draws.insert(stream.draw(EntityKey{part(2)}, part(3), part(4)));
  }
  CHECK(draws.size() == 1024);
}

TEST_CASE("unit numbers reach 0 but never 1") {
  CHECK(unit_float(0) == 0);
  CHECK(unit_float(0x80000000) == 0.5F);
  CHECK(unit_float(~0U) == 1 - 0x1p-24F);
  CHECK(unit_double({}) == 0);
  CHECK(unit_double({0, 1 << 11, 0, 0}) == 0x1p-53);
  CHECK(unit_double({~0U, ~0U, 0, 0}) == 1 - 0x1p-53);
}

TEST_CASE("the draws of consecutive entities are spread evenly") {
  const RandomStream stream(Seed{1}, purpose_of("spread"));
  std::array<int, 16> counts{};
  for (std::uint64_t entity = 0; entity < 16'000; ++entity) {
    ++counts.at(static_cast<std::size_t>(16 * unit_double(stream.draw(EntityKey{entity}, 0))));
  }
  double chi_squared = 0;
  for (const int count : counts) chi_squared += (count - 1000) * (count - 1000) / 1000.0;
  CHECK(chi_squared < 37.7);  // The 99.9th percentile for 15 degrees of freedom.
}

}  // namespace fuzzysim
