#pragma once

#include "core/diagnostics.hpp"
#include "spec/node.hpp"

namespace fuzzysim::spec {

/// Lays each kind that `extends` another over a copy of that one. An `extends` that leads nowhere
/// or round in a circle is reported and marked broken.
void inherit(Node& root, Diagnostics& diagnostics);

}  // namespace fuzzysim::spec
