#include "picture/layout/repulsion.hpp"

#include <array>

#include "base/parallel.hpp"
#include "base/simd.hpp"

namespace cutset::picture {
namespace {

/// The bodies of a leaf go through the tree together, one in each lane of a vector.
constexpr std::size_t kLeafBodies = 16;
constexpr std::size_t kLeafGrain = 32;
/// Added to squared distances, so that a body needs no test for itself.
constexpr float kSoftening = 1e-16F;

using Lanes = std::array<float, kLeafBodies>;

}  // namespace

Repulsion::Repulsion(std::span<const double> masses, Range range) : range_(range) {
  for (std::uint32_t i = 0; i < masses.size(); ++i) bodies_.push_back({{}, masses[i], i});
}

void Repulsion::add_cell(std::span<Body> bodies) {
  Cell cell{.bodies = bodies};
  for (const Body& body : bodies) {
    cell.box.include(body.centre);
    cell.centre += body.mass * body.centre;
    cell.mass += body.mass;
  }
  // Rounding must not move it off bodies that all lie in one place.
  cell.centre = cell.box.nearest(1 / cell.mass * cell.centre);
  const std::size_t index = cells_.size();
  cells_.push_back(cell);

  if (bodies.size() <= kLeafBodies) {
    leaves_.push_back(index);
  } else {
    const auto axis = cell.box.width() > cell.box.height() ? &Point::x : &Point::y;
    const double middle = cell.box.centre().*axis;
    const auto is_lower = [&](const Body& body) { return body.centre.*axis < middle; };
    std::size_t lower = std::partition(bodies.begin(), bodies.end(), is_lower) - bodies.begin();
    if (lower == 0 || lower == bodies.size()) lower = bodies.size() / 2;  // All in one place.
    add_cell(bodies.first(lower));
    add_cell(bodies.subspan(lower));
  }
  cells_[index].next = cells_.size();
}

// Single precision is enough for places that are measured from the leaf.
template <Range Reach>
void Repulsion::push_leaf(const Cell& leaf, Points& pushes) const {
  Lanes x{};
  Lanes y{};
  for (std::size_t i = 0; i < leaf.bodies.size(); ++i) {
    x[i] = static_cast<float>(leaf.bodies[i].centre.x - leaf.centre.x);
    y[i] = static_cast<float>(leaf.bodies[i].centre.y - leaf.centre.y);
  }
  Lanes push_x{};
  Lanes push_y{};
  const auto add = [&](const auto& source) {
    const Point from = source.centre - leaf.centre;
#pragma GCC unroll 1  // Unrolled, the loop would no longer become one vector.
    for (std::size_t i = 0; i < kLeafBodies; ++i) {
      const float away_x = x[i] - static_cast<float>(from.x);
      const float away_y = y[i] - static_cast<float>(from.y);
      const float squared = away_x * away_x + away_y * away_y + kSoftening;
      const float strength = static_cast<float>(source.mass) /
                             (Reach == Range::kLong ? squared : squared * std::sqrt(squared));
      push_x[i] += strength * away_x;
      push_y[i] += strength * away_y;
    }
  };

  for (std::uint32_t index = 0; index < cells_.size();) {
    const Cell& cell = cells_[index];
    const Point gap = leaf.box.nearest(cell.centre) - cell.centre;
    const Point diagonal = cell.box.high - cell.box.low;
    if (dot(gap, gap) >= dot(diagonal, diagonal)) {
      add(cell);
      index = cell.next;
    } else if (++index == cell.next) {
      for (const Body& body : cell.bodies) add(body);
    }
  }
  for (std::size_t i = 0; i < leaf.bodies.size(); ++i)
    pushes[leaf.bodies[i].index] = {push_x[i], push_y[i]};
}

Points Repulsion::at(std::span<const Point> places, const Context& context) {
  for (Body& body : bodies_) body.centre = places[body.index];
  cells_.clear();
  leaves_.clear();
  add_cell(bodies_);
  Points pushes(places.size());
  const auto push = [&](std::size_t i) {
    vectorized(context, [&] {
      const Cell& leaf = cells_[leaves_[i]];
      range_ == Range::kLong ? push_leaf<Range::kLong>(leaf, pushes)
                             : push_leaf<Range::kShort>(leaf, pushes);
    });
  };
  for_each_index(context, leaves_.size(), push, kLeafGrain);
  return pushes;
}

}  // namespace cutset::picture
