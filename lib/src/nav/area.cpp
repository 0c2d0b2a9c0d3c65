#include "nav/area.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace fuzzysim::nav {
namespace {

/// Columns or rows from `first` to `last`, both included.
struct Run {
  std::int32_t first = 0;
  std::int32_t last = -1;
};

/// A part of one axis, in metres.
struct Stretch {
  double low = 0;
  double high = 0;

  static Stretch between(double a, double b) { return {std::min(a, b), std::max(a, b)}; }
  Stretch widened(double margin) const { return {low - margin, high + margin}; }
};

class Segment {
 public:
  Segment(Point from, Point to) : x_(from.x), y_(from.y), end_x_(to.x), end_y_(to.y) {}

  Stretch ys() const { return Stretch::between(y_, end_y_); }
  /// The x of the part whose y is within `strip`, or of the end nearest to it.
  Stretch xs(Stretch strip) const {
    if (y_ == end_y_) return Stretch::between(x_, end_x_);
    return Stretch::between(x_at(strip.low), x_at(strip.high));
  }

  double squared_distance(Point point) const {
    const double run = end_x_ - x_;
    const double rise = end_y_ - y_;
    const double east = point.x - x_;
    const double north = point.y - y_;
    const double along = east * run + north * rise;
    const double squared_span = run * run + rise * rise;
    if (along <= 0) return east * east + north * north;
    if (along >= squared_span) return square(point.x - end_x_) + square(point.y - end_y_);
    return square(east * rise - north * run) / squared_span;
  }

 private:
  static double square(double value) { return value * value; }
  double x_at(double y) const {
    const double share = (y - y_) / (end_y_ - y_);
    if (share <= 0) return x_;
    return share >= 1 ? end_x_ : x_ + (end_x_ - x_) * share;
  }

  double x_;
  double y_;
  double end_x_;
  double end_y_;
};

/// Works row by row and within the grid, so the cost follows the cells covered.
class Painter {
 public:
  Painter(const GridShape& shape, FunctionRef<void(Cell)> visit) : shape_(shape), visit_(visit) {}

  void operator()(const Stencil& stencil) const { stencil(shape_, visit_); }
  void operator()(const Circle& circle) const {
    stroke({circle.centre, circle.centre}, circle.radius);
  }

  void operator()(const Box& box) const {
    const Run cols = covered(Stretch::between(box.low.x, box.high.x), shape_.cols);
    const Run rows = covered(Stretch::between(box.low.y, box.high.y), shape_.rows);
    for (std::int32_t row = rows.first; row <= rows.last; ++row) fill(row, cols);
  }

  void operator()(const Line& line) const {
    const std::vector<Point>& points = line.points;
    if (points.size() == 1) stroke({points[0], points[0]}, line.width / 2);
    for (std::size_t i = 1; i < points.size(); ++i) {
      stroke({points[i - 1], points[i]}, line.width / 2);
    }
  }

 private:
  static Run clipped(double first, double last, std::int32_t count) {
    if (!(first <= last && first < count && last >= 0)) return {};
    return {static_cast<std::int32_t>(std::max(first, 0.0)),
            static_cast<std::int32_t>(std::min(last, count - 1.0))};
  }
  Run touched(Stretch stretch, std::int32_t count) const {
    return clipped(std::floor(stretch.low / shape_.cell), std::floor(stretch.high / shape_.cell),
                   count);
  }
  /// The cells whose centre is in the stretch, or else the one that holds its middle.
  Run covered(Stretch stretch, std::int32_t count) const {
    const double first = std::ceil(stretch.low / shape_.cell - 0.5);
    const double last = std::floor(stretch.high / shape_.cell - 0.5);
    if (first <= last) return clipped(first, last, count);
    const double middle = (stretch.low + stretch.high) / 2;
    return touched({middle, middle}, count);
  }

  void fill(std::int32_t row, Run cols) const {
    for (std::int32_t col = cols.first; col <= cols.last; ++col) visit_({col, row});
  }

  void stroke(const Segment& segment, double radius) const {
    trace(segment);
    if (!(radius > 0)) return;
    const Run rows = touched(segment.ys().widened(radius), shape_.rows);
    for (std::int32_t row = rows.first; row <= rows.last; ++row) {
      const Run cols = touched(segment.xs(strip(row).widened(radius)).widened(radius), shape_.cols);
      for (Cell cell{cols.first, row}; cell.col <= cols.last; ++cell.col) {
        if (segment.squared_distance(shape_.centre(cell)) <= radius * radius) visit_(cell);
      }
    }
  }

  /// Two rows both take the column where the segment crosses between them, which joins them.
  void trace(const Segment& segment) const {
    const Run rows = touched(segment.ys(), shape_.rows);
    for (std::int32_t row = rows.first; row <= rows.last; ++row) {
      fill(row, touched(segment.xs(strip(row)), shape_.cols));
    }
  }

  Stretch strip(std::int32_t row) const {
    const double cell = shape_.cell;
    return {row * cell, (row + 1) * cell};
  }

  GridShape shape_;
  FunctionRef<void(Cell)> visit_;
};

}  // namespace

std::optional<Box> bounds_of(const Area& area) {
  const auto around = [](std::span<const Point> points, float margin) {
    Box box{points[0], points[0]};
    for (const Point point : points) {
      box = {{std::min(box.low.x, point.x - margin), std::min(box.low.y, point.y - margin)},
             {std::max(box.high.x, point.x + margin), std::max(box.high.y, point.y + margin)}};
    }
    return box;
  };
  if (const auto* circle = std::get_if<Circle>(&area))
    return around({&circle->centre, 1}, circle->radius);
  if (const auto* line = std::get_if<Line>(&area); line != nullptr && !line->points.empty())
    return around(line->points, line->width / 2);
  if (const auto* box = std::get_if<Box>(&area)) return *box;
  return std::nullopt;
}

void for_each_cell(const Area& area, const GridShape& shape, FunctionRef<void(Cell)> visit) {
  if (shape.size() > 0) std::visit(Painter(shape, visit), area);
}

}  // namespace fuzzysim::nav
