#include "picture/layout/repulsion.hpp"

namespace cutset::picture {
namespace {

constexpr std::size_t kLeafBodies = 6;
/// A cell counts as one mass from this many of its diagonals away.
constexpr double kReach = 1.0;

}  // namespace

Repulsion::Repulsion(std::span<const Point> points, std::span<const double> masses, Range range)
    : range_(range) {
  std::vector<Cell> bodies(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) bodies[i] = {points[i], masses[i]};
  cells_.reserve(2 * points.size());
  add_cell(bodies);
}

void Repulsion::add_cell(std::span<Cell> bodies) {
  Box box;
  Cell cell;
  for (const Cell& body : bodies) {
    box.include(body.centre);
    cell.centre += body.mass * body.centre;
    cell.mass += body.mass;
  }
  const Point diagonal = kReach * (box.high - box.low);
  cell.centre = 1 / cell.mass * cell.centre;
  cell.squared_reach = dot(diagonal, diagonal);
  const std::size_t index = cells_.size();
  if (bodies.size() > 1) cells_.push_back(cell);

  std::size_t lower = 0;
  if (bodies.size() > kLeafBodies) {
    const auto axis = box.width() > box.height() ? &Point::x : &Point::y;
    const double middle = box.centre().*axis;
    const auto is_lower = [&](const Cell& body) { return body.centre.*axis < middle; };
    lower = std::partition(bodies.begin(), bodies.end(), is_lower) - bodies.begin();
  }
  if (lower > 0) {
    add_cell(bodies.first(lower));
    add_cell(bodies.subspan(lower));
  } else {
    for (const Cell& body : bodies)
      cells_.push_back({body.centre, body.mass, 0, static_cast<std::uint32_t>(cells_.size() + 1)});
  }
  cells_[index].next = cells_.size();
}

Point Repulsion::at(Point place) const {
  Point push;
  for (std::uint32_t index = 0; index < cells_.size();) {
    const Cell& cell = cells_[index];
    const Point away = place - cell.centre;
    const double squared = dot(away, away);
    if (squared <= cell.squared_reach) {
      ++index;
      continue;
    }
    push += cell.mass / (range_ == Range::kLong ? squared : squared * std::sqrt(squared)) * away;
    index = cell.next;
  }
  return push;
}

}  // namespace cutset::picture
