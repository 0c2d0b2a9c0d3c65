#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/diagnostics.hpp"

namespace fuzzysim::inspect {

/// Joins the warnings that share a place, since Diagnostics keeps only one for each.
class Findings {
 public:
  void add(Span site, std::string message, std::string hint = {});
  void report(Diagnostics& diagnostics) const;

 private:
  struct Finding {
    Span site;
    std::string message;
    std::string hint;
    std::size_t left_out = 0;
  };

  std::vector<Finding> findings_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> by_place_;
};

}  // namespace fuzzysim::inspect
