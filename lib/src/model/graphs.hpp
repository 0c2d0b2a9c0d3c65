#pragma once

#include <string>
#include <vector>

#include "inspect/graph.hpp"
#include "spec/spec.hpp"

namespace fuzzysim::model {

struct NamedGraph {
  std::string name;
  inspect::Graph graph;
};

/// Each machine, and the goals of each agent that has any. The spec must bind without errors.
std::vector<NamedGraph> graphs_of(const spec::Spec& spec, const std::vector<std::string>& params);

}  // namespace fuzzysim::model
