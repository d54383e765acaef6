#include "picture/charts.hpp"

#include "base/wording.hpp"
#include "bisect/objective.hpp"

namespace cutset::picture {
namespace {

using Scale = Axis::Scale;

/// Up to this many values get a dot each.
constexpr std::size_t kMostDots = 150;

template <class Values>
Points by_rank(const Values& values) {
  Points points(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) points[i] = {i + 1.0, values[i]};
  return points;
}

// Logarithmic where that shows more.
Axis axis_over(std::string title, const Points& points, double Point::* coordinate,
               Scale plain = Scale::kLinear) {
  constexpr double kLogarithmicRatio = 12;
  Axis axis{std::move(title), Box::kFar, -Box::kFar, plain};
  for (const Point& point : points) {
    if (!std::isfinite(point.*coordinate)) continue;
    axis.low = std::min(axis.low, point.*coordinate);
    axis.high = std::max(axis.high, point.*coordinate);
  }
  if (axis.low > axis.high) axis.low = axis.high = 0;
  if (axis.low > 0 && axis.high > kLogarithmicRatio * axis.low) axis.scale = Scale::kLogarithmic;
  return axis;
}

double dot_radius(const Points& points) { return points.size() > kMostDots / 3 ? 2.5 : 4; }

void add_series(Chart& chart, const Points& points, std::string_view colour) {
  chart.curve(points, colour);
  if (points.size() > kMostDots) return;
  for (const Point& point : points)
    if (std::isfinite(point.y)) chart.dot(point, colour, dot_radius(points));
}

// Each stretch has the colour of the part that most of its nodes ended in.
void add_curve_by_part(Chart& chart, const Points& points, std::span<const NodeId> labels,
                       const Parts& parts) {
  const std::size_t stride = points.size() / kMostDots + 1;
  for (std::size_t first = 0; first < points.size(); first += stride) {
    const std::span stretch = labels.subspan(first, std::min(stride + 1, points.size() - first));
    const NodeId part = 2.0 * std::count(stretch.begin(), stretch.end(), 1) > stretch.size();
    const std::span values = std::span(points).subspan(first, stretch.size());
    chart.curve(std::array{values.front(), values.back()}, parts.markers[part].colour);
  }
  // A side of a few nodes has no stretch of its own.
  chart.dot(points.front(), parts.markers[labels.front()].colour);
  chart.dot(points.back(), parts.markers[labels.back()].colour);
}

Chart fiedler_chart(const Bisection& result, const Parts& parts) {
  std::vector<std::pair<double, NodeId>> sorted(result.fiedler.size());
  for (NodeId u = 0; u < sorted.size(); ++u) sorted[u] = {result.fiedler[u], parts.labels[u]};
  std::sort(sorted.begin(), sorted.end());
  Points points(sorted.size());
  std::vector<NodeId> labels(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    points[i] = {i + 1.0, sorted[i].first};
    labels[i] = sorted[i].second;
  }

  Chart chart("Fiedler vector", {"nodes, by Fiedler value", 1, points.back().x, Scale::kWhole},
              {"Fiedler value", points.front().y, points.back().y});
  if (points.size() > kMostDots) {
    add_curve_by_part(chart, points, labels, parts);
  } else {
    for (std::size_t i = 0; i < points.size(); ++i)
      chart.dot(points[i], parts.markers[labels[i]].colour, dot_radius(points));
  }
  chart.mark_x(result.split_rank + 0.5, "split after " + counted(result.split_rank, "node"));
  return chart;
}

Chart sweep_chart(const Bisection& result) {
  const ScoreField& field = score_field(result.options.objective);
  const double reached = result.scores.*field.value;
  Points points = by_rank(result.sweep);
  points.push_back({0, reached});
  const Axis heights = axis_over(field.name, points, &Point::y);
  points.pop_back();

  Chart chart("Score along the sweep",
              {"nodes below the threshold", 1, points.back().x + 1, Scale::kWhole}, heights);
  add_series(chart, points, kFaintInk);
  std::string note = fmt::format("split: {:.4g}", result.split_score);
  if (rounded(reached) != rounded(result.split_score)) {
    note += fmt::format("; final cut: {:.4g}", reached);
    chart.mark_y(reached);
  }
  chart.mark_x(result.split_rank, note);
  chart.dot({1.0 * result.split_rank, result.split_score}, kPalette[5], 5);
  return chart;
}

Chart scan_chart(const Communities& result, std::string title, const Points& points, Axis heights) {
  Chart chart(std::move(title), axis_over("resolution", points, &Point::x), std::move(heights));
  const std::vector<ScanRow>& rows = result.scan;
  for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
    while (last + 1 < rows.size() && rows[last + 1].stable_range == rows[first].stable_range)
      ++last;
    if (rows[first].stable_range >= 0) chart.shade(rows[first].resolution, rows[last].resolution);
  }
  add_series(chart, points, kPalette[0]);
  chart.mark_x(result.resolution, fmt::format("chosen: {:.3g}", result.resolution));
  return chart;
}

}  // namespace

Chart eigenvalue_chart(std::span<const double> eigenvalues, double width) {
  const Points points = by_rank(eigenvalues);
  Chart chart("Smallest eigenvalues", {"index", 1, points.back().x, Scale::kWhole},
              {"eigenvalue", 0, eigenvalues.back() > 0 ? eigenvalues.back() : 1}, width);
  add_series(chart, points, kPalette[0]);
  std::size_t above = 0;
  double gap = 0;
  for (std::size_t i = 1; i < eigenvalues.size(); ++i) {
    if (eigenvalues[i] - eigenvalues[i - 1] <= gap) continue;
    gap = eigenvalues[i] - eigenvalues[i - 1];
    above = i;
  }
  if (gap > 0) {
    chart.shade(above, above + 1);
    chart.span_y(above, eigenvalues[above - 1], eigenvalues[above],
                 fmt::format("largest gap: {:.3g}, after λ{}", gap, above));
  }
  return chart;
}

std::vector<Chart> bisection_charts(const Bisection& result, const Parts& parts) {
  if (result.components > 1 || result.sweep.empty()) return {};
  return {fiedler_chart(result, parts), sweep_chart(result)};
}

std::vector<Chart> scan_charts(const Communities& result) {
  if (result.scan.empty()) return {};
  Points counts;
  Points agreements;
  double least = 0;
  for (const ScanRow& row : result.scan) {
    counts.push_back({row.resolution, 1.0 * row.parts});
    agreements.push_back({row.resolution, row.agreement});
    least = std::min(least, row.agreement);
  }
  return {scan_chart(result, "Communities (stable ranges shaded)", counts,
                     axis_over("communities", counts, &Point::y, Scale::kWhole)),
          scan_chart(result, "Stability", agreements, {"agreement between seeds", least, 1})};
}

}  // namespace cutset::picture
