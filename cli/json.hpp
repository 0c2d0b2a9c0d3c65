// The JSON documents that commands write, apart from tables.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "model/model.hpp"

namespace fuzzysim::cli {

std::string diagnostics_json(std::span<const Diagnostic> diagnostics);
/// `run.json`: what it takes to repeat a run, and to tell that the repeat is the same.
std::string run_json(const model::Model& model, std::uint64_t final_hash,
                     std::span<const std::string> tables, std::span<const std::string> grids);

}  // namespace fuzzysim::cli
