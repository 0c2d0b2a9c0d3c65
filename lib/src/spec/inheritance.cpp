#include "spec/inheritance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "spec/limits.hpp"

namespace fuzzysim::spec {
namespace {

std::size_t node_count(const Node& node) {
  std::size_t count = 1;
  for (const Node& child : node) count += node_count(child);
  return count;
}

class Family {
 public:
  Family(Node& section, Diagnostics& diagnostics) : section_(section), diagnostics_(diagnostics) {
    for (Node& kind : section.children) kinds_[kind.key].node = &kind;
  }

  void resolve_all() {
    for (const Node& kind : section_) resolve(kinds_[kind.key], 0);
  }

 private:
  struct Member {
    Node* node = nullptr;
    bool started = false;
    bool finished = false;
  };

  void resolve(Member& member, std::size_t depth) {
    if (std::exchange(member.started, true)) return;
    Node& kind = *member.node;
    const auto extends = std::find_if(kind.children.begin(), kind.children.end(),
                                      [](const Node& entry) { return entry.key == "extends"; });
    if (extends != kind.children.end() && extends->usable()) {
      if (const Node* base = base_of(*extends, depth)) {
        Node filled = *base;
        filled.key = kind.key;
        filled.key_span = kind.key_span;
        merge(filled, std::move(kind));
        kind = std::move(filled);
      } else {
        extends->form = Node::Form::broken;
      }
    }
    member.finished = true;
  }

  const Node* base_of(const Node& extends, std::size_t depth) {
    const auto refuse = [&](std::string message, std::string hint = {}) {
      diagnostics_.error(extends.span, std::move(message), std::move(hint));
      return nullptr;
    };
    const auto found = kinds_.find(extends.text);
    if (found == kinds_.end()) {
      return refuse(fmt::format("no kind '{}' under '{}'", extends.text, section_.key),
                    diagnostics_.full() ? "" : suggestion(extends.text, section_.keys()));
    }
    if (depth >= max_depth) {
      return refuse(fmt::format("kinds extend deeper than the limit of {}", max_depth));
    }
    Member& base = found->second;
    resolve(base, depth + 1);
    if (!base.finished) return refuse(fmt::format("'{}' ends up extending itself", extends.text));
    if (copied_ <= max_nodes) copied_ += node_count(*base.node);
    if (copied_ > max_nodes) {
      return refuse(fmt::format("what kinds inherit passes the limit of {} nodes", max_nodes));
    }
    return base.node;
  }

  Node& section_;
  Diagnostics& diagnostics_;
  std::map<std::string, Member> kinds_;
  std::size_t copied_ = 0;
};

}  // namespace

void inherit(Node& root, Diagnostics& diagnostics) {
  for (Node& section : root.children) {
    if (section.key == "agents" || section.key == "objects") {
      Family(section, diagnostics).resolve_all();
    }
  }
}

}  // namespace fuzzysim::spec
