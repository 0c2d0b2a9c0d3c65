#include "spec/yaml_reader.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "spec/limits.hpp"

namespace fuzzysim::spec {
namespace {

using Form = Node::Form;

/// Ends the reading of a file.
struct Refusal {
  Span span;
  std::string message;
  std::string hint;
};

std::ptrdiff_t open_brackets(const Node& node) {
  return std::count(node.text.begin(), node.text.end(), '(') -
         std::count(node.text.begin(), node.text.end(), ')');
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view text, std::uint32_t file, Size& used, Diagnostics& diagnostics)
      : text_(text), file_(file), used_(used), diagnostics_(diagnostics) {}

  Node take_root() { return std::move(root_); }

  Span span_at(const YAML::Mark& mark, std::size_t length = 1) const {
    const std::size_t offset = std::min<std::size_t>(std::max(mark.pos, 0), text_.size());
    return {file_, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)};
  }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(counted({Form::null, span_at(mark)}), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node{Form::scalar, span_at(mark, value.size()), value};
    const bool negated = text_.substr(node.span.offset, 1) == "!" && !tag.starts_with("tag:");
    if (negated) {
      diagnostics_.error(span_at(mark), "YAML takes '!' for the start of a tag", "write 'not'");
      node.form = Form::broken;
    }
    const bool plain = tag == "?";
    if (!plain && !negated) node.span.length += 2;
    if (plain && !open_.empty() && open_.back().flow && open_brackets(node) > 0) {
      refuse_split(std::move(node));
    } else {
      add(counted(std::move(node)), anchor);
    }
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw Refusal{span_at(mark), "this alias lies inside the very thing that it names"};
    }
    count_copy(found->second, span_at(mark), open_.size());
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Form::list, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Form::map, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  /// A collection being read. A map's children are keys and values in turn until it is closed.
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    bool flow = false;
    std::ptrdiff_t unclosed =
        0;  ///< Brackets of a split expression whose pieces are being dropped.
  };

  void count(const Node& node, Span site, std::size_t depth) {
    used_.bytes += node.text.size() + node.key.size();
    if (++used_.nodes > max_nodes) {
      throw Refusal{site, fmt::format("the spec passes the limit of {} nodes", max_nodes),
                    "an alias counts as all that it names"};
    }
    if (used_.bytes > max_total_bytes) {
      throw Refusal{site, fmt::format("the spec passes the limit of {} MiB after aliases",
                                      max_total_bytes >> 20)};
    }
    if (depth > max_depth) {
      throw Refusal{site, fmt::format("this nests deeper than the limit of {}", max_depth)};
    }
  }
  Node counted(Node node) {
    count(node, node.span, open_.size());
    return node;
  }
  void count_copy(const Node& node, Span site, std::size_t depth) {
    count(node, site, depth);
    for (const Node& child : node) count_copy(child, site, depth + 1);
  }

  void refuse_split(Node piece) {
    Open& holder = open_.back();
    if (holder.unclosed > 0) {
      holder.unclosed += open_brackets(piece);
      return;
    }
    const std::size_t after = text_.find_first_not_of(" \n", piece.span.end());
    if (after == std::string_view::npos || text_[after] != ',') {
      add(counted(std::move(piece)), YAML::NullAnchor);
      return;
    }
    diagnostics_.error(piece.span, "YAML splits this expression at its comma",
                       "inside {...} or [...], put the expression in quotes");
    const std::ptrdiff_t unclosed = open_brackets(piece);
    piece.form = Form::broken;
    add(counted(std::move(piece)), YAML::NullAnchor);
    holder.unclosed = unclosed;
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      count_copy(node, node.span, 0);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Open& holder = open_.back();
    const bool at_key = holder.node.form == Form::map && holder.node.children.size() % 2 == 0;
    if (holder.unclosed > 0) {
      holder.unclosed += open_brackets(node);
      drop_value_ = holder.unclosed <= 0 && at_key;
    } else if (!std::exchange(drop_value_, false)) {
      holder.node.children.push_back(std::move(node));
    }
  }

  void open(Form form, const YAML::Mark& mark, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    Node node = counted({form, span_at(mark)});
    open_.push_back({std::move(node), anchor, style == YAML::EmitterStyle::Flow});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    if (closed.node.form == Form::map) pair_up(closed.node);
    add(std::move(closed.node), closed.anchor);
  }

  void pair_up(Node& map) {
    std::vector<Node> items = std::exchange(map.children, {});
    std::set<std::string> seen;
    std::vector<Node> merged;
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      const Node& key = items[i];
      Node& value = items[i + 1];
      if (key.form == Form::broken) continue;
      if (key.form != Form::scalar) {
        diagnostics_.error(key.span, "a key must be a word");
      } else if (key.text == "<<") {
        gather_merged(std::move(value), key.span, merged);
      } else if (!seen.insert(key.text).second) {
        diagnostics_.error(key.span, fmt::format("'{}' is given twice", key.text));
      } else {
        value.key = key.text;
        value.key_span = key.span;
        if (value.form == Form::null) value.span = key.span;
        map.children.push_back(std::move(value));
      }
    }
    std::erase_if(merged, [&](const Node& entry) { return !seen.insert(entry.key).second; });
    map.children.insert(map.children.begin(), std::make_move_iterator(merged.begin()),
                        std::make_move_iterator(merged.end()));
  }

  void gather_merged(Node source, Span site, std::vector<Node>& merged) {
    if (source.form != Form::list && source.form != Form::map) {
      diagnostics_.error(site, "'<<' merges a map or a list of maps", "write <<: *anchor");
    }
    for (Node& child : source.children) {
      if (source.form == Form::list) {
        gather_merged(std::move(child), site, merged);
      } else {
        merged.push_back(std::move(child));
      }
    }
  }

  std::string_view text_;
  std::uint32_t file_;
  Size& used_;
  Diagnostics& diagnostics_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  bool drop_value_ = false;  ///< The last piece of a split expression was read as a key.
  Node root_{Form::null};
};

// yaml-cpp reads some of these as a different structure, without complaint.
void refuse_misleading_characters(std::string_view text, std::uint32_t file) {
  bool in_indent = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const Span here{file, static_cast<std::uint32_t>(i), 1};
    if (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n') {
      throw Refusal{here, "this is not a text file: it holds a control character"};
    }
    if (c == '\t' && in_indent) {
      const std::size_t next = text.find_first_not_of(" \t", i);
      if (next != std::string_view::npos && text[next] != '\n' && text[next] != '#') {
        throw Refusal{here, "this line is indented with a tab", "YAML needs spaces"};
      }
    }
    in_indent = c == '\n' || (in_indent && c == ' ');
  }
}

Refusal explain(const YAML::Exception& error, Span span) {
  namespace messages = YAML::ErrorMsg;
  const std::string& said = error.msg;
  if (said == messages::MAP_VALUE) {
    return {
        span, "YAML allows no ': ' here",
        "check this line and the last for their indent and a space after ':', or quote the text"};
  }
  if (said == messages::END_OF_MAP || said == messages::END_OF_SEQ) {
    return {span, "this does not line up with what is above it",
            "check the indent; an expression that starts with [ or a quote must be quoted whole"};
  }
  if (said == messages::END_OF_MAP_FLOW || said == messages::END_OF_SEQ_FLOW) {
    return {span,
            fmt::format("a '{}' is still open here", said == messages::END_OF_MAP_FLOW ? '{' : '['),
            "close it, and quote any expression in it that has brackets or commas"};
  }
  return {span, "this is not valid YAML: " + said};
}

Node read_document(const std::string& text, TreeBuilder& builder) {
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    Node root = builder.take_root();
    if (parser.HandleNextDocument(builder)) {
      const Node second = builder.take_root();
      if (second.form != Form::null || parser) {
        throw Refusal{second.span, "a second document starts here", "a spec is one document"};
      }
    }
    return root;
  } catch (const YAML::Exception& error) {
    throw explain(error, builder.span_at(error.mark));
  }
}

}  // namespace

Node read_yaml(const std::string& text, std::uint32_t file, Size& used, Diagnostics& diagnostics) {
  try {
    refuse_misleading_characters(text, file);
    TreeBuilder builder(text, file, used, diagnostics);
    Node root = read_document(text, builder);
    if (root.form == Form::null) root.span = {file, 0, 0};
    return root;
  } catch (const Refusal& refusal) {
    diagnostics.error(refusal.span, refusal.message, refusal.hint);
    return {Form::broken};
  }
}

}  // namespace fuzzysim::spec
