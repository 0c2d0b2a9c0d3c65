#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "expr/syntax.hpp"

namespace fuzzysim::spec {

/// A part of a spec, with its place in the source.
struct Node {
  enum class Form : std::uint8_t {
    absent,
    broken,  ///< Its error has been reported, and whoever meets it reports no other.
    null,
    scalar,
    list,
    map,
  };

  Form form = Form::absent;
  Span span;
  std::string text;
  std::vector<Node> children;
  std::string key;  ///< In the map that holds this node.
  Span key_span;
  std::shared_ptr<const expr::Syntax> syntax;  ///< Set on expressions and rules that parsed.
  bool names_file = false;

  bool present() const { return form != Form::absent; }
  bool usable() const { return form != Form::absent && form != Form::broken; }
  /// An absent node when there is no such key.
  const Node& operator[](std::string_view wanted) const;
  /// Where to point for the node as a whole.
  Span site() const { return key.empty() ? span : key_span; }

  auto begin() const { return children.begin(); }
  auto end() const { return children.end(); }
  std::vector<std::string> keys() const;
};

/// Lays `over` on `base`: maps merge key by key, and anything else is replaced.
void merge(Node& base, Node over);

/// The same for nodes that say the same, wherever and in whatever layout they were written.
std::uint64_t hash_of(const Node& node, std::uint64_t seed = 0);
std::uint64_t hash_of(const expr::Syntax& syntax, std::uint64_t seed = 0);

}  // namespace fuzzysim::spec
