#include "picture/charts.hpp"

#include "base/wording.hpp"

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
Axis axis_over(std::string title, const Points& points, double Point::*coordinate,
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

void add_series(Chart& chart, const Points& points, std::string_view colour) {
  chart.curve(points, colour);
  if (points.size() > kMostDots) return;
  for (const Point& point : points)
    if (std::isfinite(point.y)) chart.dot(point, colour, points.size() > 50 ? 2.5 : 4);
}

Chart fiedler_chart(const Bisection& result, const Parts& parts) {
  std::vector<std::pair<double, NodeId>> sorted(result.fiedler.size());
  for (NodeId u = 0; u < sorted.size(); ++u) sorted[u] = {result.fiedler[u], parts.labels[u]};
  std::sort(sorted.begin(), sorted.end());
  Points points(sorted.size());
  std::size_t second_below = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    points[i] = {i + 1.0, sorted[i].first};
    second_below += i < result.split_rank && sorted[i].second == 1;
  }

  Chart chart("Fiedler vector", {"nodes, by Fiedler value", 1, points.back().x, Scale::kWhole},
              {"Fiedler value", points.front().y, points.back().y});
  if (points.size() <= kMostDots) {
    for (std::size_t i = 0; i < points.size(); ++i)
      chart.dot(points[i], parts.markers[sorted[i].second].colour, points.size() > 50 ? 2.5 : 4);
  } else {
    // The lower side is the part that has the greater share of its nodes below the split.
    const std::size_t first_below = result.split_rank - second_below;
    const NodeId lower = second_below * parts.size(0) > first_below * parts.size(1);
    chart.curve(points, parts.markers[1 - lower].colour);
    chart.curve(std::span(points).first(result.split_rank), parts.markers[lower].colour);
  }
  chart.mark_x(result.split_rank + 0.5, "split after " + counted(result.split_rank, "node"));
  return chart;
}

Chart sweep_chart(const Bisection& result) {
  const Scores& scores = result.scores;
  const BisectObjective objective = result.options.objective;
  const auto [name, reached] =
      objective == BisectObjective::kNcut    ? std::pair("normalized cut", scores.normalized_cut)
      : objective == BisectObjective::kRatio ? std::pair("ratio cut", scores.ratio_cut)
                                             : std::pair("quotient cut", scores.quotient_cut);
  Points points = by_rank(result.sweep);
  points.push_back({0, reached});
  const Axis heights = axis_over(name, points, &Point::y);
  points.pop_back();

  Chart chart("Score along the sweep",
              {"nodes below the threshold", 1, points.back().x + 1, Scale::kWhole}, heights);
  add_series(chart, points, kFaintInk);
  if (rounded(reached) != rounded(result.split_score))
    chart.mark_y(reached, fmt::format("refined: {:.3g}", reached));
  chart.mark_x(result.split_rank, fmt::format("split: {:.3g}", result.split_score));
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
