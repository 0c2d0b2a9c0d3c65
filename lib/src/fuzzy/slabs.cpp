// The exact centroid, with no geometry left for run time.
//
// The area and the moment of a fixed shape below a height are piecewise polynomials in that height.
// Under sum the aggregate is those shapes added up. Under max, some of a term is hidden by the
// terms that lie above it at that x: exactly the part below the greatest of their heights. That is
// a fixed shape below a height too, and is taken away.
#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <tuple>
#include <utility>

#include "fuzzy/defuzzifiers.hpp"
#include "fuzzy/outline.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// One straight part of a term's outline.
struct Edge {
  std::size_t term = 0;
  Vertex left;
  Vertex right;

  double at(double x) const { return height_between(left, right, x); }
};

/// The region under part of an edge, to be added (`sign` 1) or taken away (−1).
struct Strip {
  const Edge* edge = nullptr;
  double from = 0;
  double to = 0;
  double sign = 1;

  /// Rounded as heights are, so that strips which meet at one level share their slabs.
  float level_at(double x) const { return static_cast<float>(std::clamp(edge->at(x), 0.0, 1.0)); }
};

struct Polynomials {
  std::array<double, 2> area{};
  std::array<double, 3> moment{};

  /// Adds a slice whose one side stands at `fixed`, while the other leans from `foot` to `head`.
  /// `weight` is its thickness, negated if `fixed` is its left side.
  void add(double weight, double fixed, double foot, double head) {
    const double lean = head - foot;
    area[0] += weight * (fixed - foot);
    area[1] -= weight * lean / 2;
    moment[0] += weight * (fixed - foot) * (fixed + foot) / 2;
    moment[1] -= weight * foot * lean / 2;
    moment[2] -= weight * lean * lean / 6;
  }
};

template <std::size_t size>
std::array<float, size> rounded(const std::array<double, size>& numbers) {
  std::array<float, size> result{};
  for (std::size_t i = 0; i < size; ++i) result[i] = static_cast<float>(numbers[i]);
  return result;
}

template <class Number>
void sort_without_repeats(std::vector<Number>& numbers) {
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

class Slicer {
 public:
  Slicer(const Output& output, std::span<const ClippedTerm> terms, Builder& builder)
      : output_(output), terms_(terms), builder_(builder) {}

  std::vector<Slab> slabs() {
    find_edges();
    for (const Edge& edge : edges_) {
      strips_[terms_[edge.term].height].push_back({&edge, edge.left.x, edge.right.x, 1});
    }
    if (output_.aggregation == Disjunction::max) take_away_hidden();

    std::vector<Slab> slabs;
    for (const auto& [height, strips] : strips_) slice(builder_.keep(height), strips, slabs);
    return slabs;
  }

 private:
  void find_edges() {
    const Frame frame = Frame::of(output_.variable);
    for (std::size_t t = 0; t < terms_.size(); ++t) {
      Outline outline = reshaped(outline_of(*terms_[t].term, output_.variable), terms_[t].hedges);
      spend(outline.size() * cost_of_record);
      for (Vertex& vertex : outline) vertex.x = frame.place(vertex.x);
      for (std::size_t i = 1; i < outline.size(); ++i) {
        const Edge edge{t, outline[i - 1], outline[i]};
        if (edge.left.x < edge.right.x && edge.left.y + edge.right.y > 0) edges_.push_back(edge);
      }
    }
    std::sort(edges_.begin(), edges_.end(), [](const Edge& a, const Edge& b) {
      return std::tie(a.left.x, a.term) < std::tie(b.left.x, b.term);
    });
  }

  void take_away_hidden() {
    std::vector<double> ends;
    for (const Edge& edge : edges_) ends.insert(ends.end(), {edge.left.x, edge.right.x});
    sort_without_repeats(ends);

    std::vector<const Edge*> open;
    auto next = edges_.begin();
    for (std::size_t i = 1; i < ends.size(); ++i) {
      const double from = ends[i - 1];
      std::erase_if(open, [&](const Edge* edge) { return edge->right.x <= from; });
      for (; next != edges_.end() && next->left.x <= from; ++next) open.push_back(&*next);

      const std::vector<double> cuts = crossings(open, from, ends[i]);
      for (std::size_t c = 1; c < cuts.size(); ++c) take_away_between(open, cuts[c - 1], cuts[c]);
    }
  }

  /// In order, with both ends.
  std::vector<double> crossings(std::span<const Edge* const> edges, double from, double to) {
    spend(edges.size() * edges.size());
    std::vector<double> cuts{from, to};
    for (std::size_t i = 0; i < edges.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double first_gap = edges[i]->at(from) - edges[j]->at(from);
        const double last_gap = edges[i]->at(to) - edges[j]->at(to);
        if (first_gap * last_gap >= 0) continue;
        spend(cost_of_record);
        cuts.push_back(std::min(from + first_gap / (first_gap - last_gap) * (to - from), to));
      }
    }
    sort_without_repeats(cuts);
    return cuts;
  }

  /// No two of the edges cross between `from` and `to`.
  void take_away_between(std::vector<const Edge*>& edges, double from, double to) {
    spend(edges.size() * (edges.size() + cost_of_record));
    const double middle = (from + to) / 2;
    std::sort(edges.begin(), edges.end(), [&](const Edge* a, const Edge* b) {
      return std::pair(-a->at(middle), a->term) < std::pair(-b->at(middle), b->term);
    });

    std::vector<std::size_t> above;
    Value cover{};
    for (std::size_t i = 1; i < edges.size(); ++i) {
      const std::size_t term = edges[i - 1]->term;
      above.insert(std::lower_bound(above.begin(), above.end(), term), term);
      const auto [known, is_new] = covers_.try_emplace(above, terms_[term].height);
      if (is_new && i > 1) known->second = builder_.binary(Action::greatest, cover, known->second);
      cover = known->second;

      const Value hidden = builder_.binary(Action::least, cover, terms_[edges[i]->term].height);
      extend(strips_[hidden], {edges[i], from, to, -1});
    }
  }

  static void extend(std::vector<Strip>& strips, const Strip& strip) {
    const bool continues = !strips.empty() && strips.back().edge == strip.edge &&
                           strips.back().to == strip.from && strips.back().sign == strip.sign;
    if (continues) {
      strips.back().to = strip.to;
    } else {
      strips.push_back(strip);
    }
  }

  void slice(Slot height, std::span<const Strip> strips, std::vector<Slab>& slabs) {
    std::vector<float> levels{0};
    for (const Strip& strip : strips) {
      levels.insert(levels.end(), {strip.level_at(strip.from), strip.level_at(strip.to)});
    }
    sort_without_repeats(levels);
    spend(levels.size() * strips.size());

    std::vector<Polynomials> sums(levels.size() - 1);
    for (const Strip& strip : strips) add_slices(strip, levels, sums);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      slabs.push_back({.height = height,
                       .floor = levels[i],
                       .thickness = levels[i + 1] - levels[i],
                       .area = rounded(sums[i].area),
                       .moment = rounded(sums[i].moment)});
    }
  }

  static void add_slices(const Strip& strip, std::span<const float> levels,
                         std::span<Polynomials> sums) {
    Vertex foot{strip.from, strip.level_at(strip.from)};
    Vertex head{strip.to, strip.level_at(strip.to)};
    const bool falls = head.y < foot.y;
    if (falls) std::swap(foot, head);
    const auto side_at = [&](double level) {
      if (level <= foot.y) return foot.x;
      return foot.x + (level - foot.y) / (head.y - foot.y) * (head.x - foot.x);
    };
    for (std::size_t i = 0; levels[i] < head.y; ++i) {
      const double weight = strip.sign * (double{levels[i + 1]} - levels[i]);
      sums[i].add(falls ? -weight : weight, head.x, side_at(levels[i]), side_at(levels[i + 1]));
    }
  }

  /// The work grows as the fourth power of the number of terms that all cross one another.
  void spend(std::size_t work) {
    if (work > work_left_) throw BeyondKernels();
    work_left_ -= work;
  }

  /// Of something that is stored, against a step of an inner loop.
  static constexpr std::size_t cost_of_record = 50;
  std::size_t work_left_ = 100'000'000;

  const Output& output_;
  std::span<const ClippedTerm> terms_;
  Builder& builder_;
  std::vector<Edge> edges_;
  std::map<Value, std::vector<Strip>> strips_;        ///< By the height that cuts them off.
  std::map<std::vector<std::size_t>, Value> covers_;  ///< The greatest height of some terms.
};

}  // namespace

std::vector<Slab> exact_slabs(const Output& output, std::span<const ClippedTerm> terms,
                              Builder& builder) {
  return Slicer(output, terms, builder).slabs();
}

}  // namespace fuzzysim::fuzzy
