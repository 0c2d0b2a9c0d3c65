#pragma once

#include <string_view>

#include "core/diagnostics.hpp"
#include "spec/node.hpp"
#include "spec/schema.hpp"

namespace fuzzysim::spec {

/// Gives a node its shape: keys in lower case, short forms written out, expressions parsed, and a
/// record's verb in its `text`. What does not fit is reported, and dropped or marked broken.
void normalise(Node& node, const Shape& shape, std::string_view file_text,
               Diagnostics& diagnostics);

/// Reports required keys that are missing, and adds them as broken. It is apart from normalise()
/// because an included file, or the kind that a kind extends, may supply them.
void require_keys(Node& node, const Shape& shape, Diagnostics& diagnostics);

}  // namespace fuzzysim::spec
