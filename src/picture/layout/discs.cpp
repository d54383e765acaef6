#include "picture/layout/discs.hpp"

#include <numeric>

namespace cutset::picture {
namespace {

constexpr int kMostRounds = 300;

double squared_radii(const Discs& discs) {
  return std::inner_product(discs.radii.begin(), discs.radii.end(), discs.radii.begin(), 0.0);
}

}  // namespace

Box Discs::bounds() const {
  Box box;
  for (std::size_t i = 0; i < size(); ++i) box.include(centres[i], radii[i]);
  return box;
}

void normalize(Discs& discs, double cover) {
  const double total = squared_radii(discs);
  const auto share = [&](std::size_t i) { return discs.radii[i] * discs.radii[i] / total; };
  Point middle;
  for (std::size_t i = 0; i < discs.size(); ++i) middle += share(i) * discs.centres[i];
  Point doubled_axis;
  double spread = 0;
  for (std::size_t i = 0; i < discs.size(); ++i) {
    const Point offset = discs.centres[i] -= middle;
    doubled_axis += share(i) * rotated(offset, offset);
    spread += share(i) * dot(offset, offset);
  }
  if (spread == 0) return;
  const Point turn = direction(-std::atan2(doubled_axis.y, doubled_axis.x) / 2);
  // A filled circle's mean squared distance from its centre is half its squared radius.
  const double scale = std::sqrt(total / cover / 2 / spread);
  for (Point& centre : discs.centres) centre = scale * rotated(centre, turn);
}

void even_out(Discs& discs, double cover, double strength) {
  if (discs.size() < 2) return;
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t i = 0; i < discs.size(); ++i) order.emplace_back(length(discs.centres[i]), i);
  std::sort(order.begin(), order.end());
  double inside = 0;
  for (const auto& [distance, i] : order) {
    const double own = discs.radii[i] * discs.radii[i];
    const double even = std::sqrt((inside + own / 2) / cover);
    discs.centres[i] = std::lerp(distance, even, strength) * unit(discs.centres[i]);
    inside += own;
  }
}

void separate(Discs& discs, const Context& context) {
  // Pushing a little further than needed ends the exchange between neighbours sooner.
  constexpr double kOvershoot = 1.03;
  Points& centres = discs.centres;
  bool moved = true;
  for (int round = 0; moved && round < kMostRounds; ++round) {
    context.check_cancelled();
    moved = false;
    for (std::size_t i = 0; i < discs.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Point apart = centres[i] - centres[j];
        const double needed = discs.radii[i] + discs.radii[j];
        if (dot(apart, apart) >= needed * needed) continue;
        const Point way = dot(apart, apart) > 0 ? unit(apart) : direction(kGoldenAngle * i);
        const Point push = (kOvershoot * needed - length(apart)) / needed * way;
        centres[i] += discs.radii[j] * push;
        centres[j] -= discs.radii[i] * push;
        moved = true;
      }
    }
  }
}

void separate(std::span<Box> boxes, const Box& bounds, const Context& context) {
  constexpr double kOvershoot = 0.5;
  bool moved = true;
  for (int round = 0; moved && round < kMostRounds; ++round) {
    context.check_cancelled();
    moved = false;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (!boxes[i].overlaps(boxes[j])) continue;
        const Point apart = boxes[i].centre() - boxes[j].centre();
        const Point depth{(boxes[i].width() + boxes[j].width()) / 2 - std::abs(apart.x),
                          (boxes[i].height() + boxes[j].height()) / 2 - std::abs(apart.y)};
        const auto axis = depth.x < depth.y ? &Point::x : &Point::y;
        Point push;
        push.*axis = std::copysign(depth.*axis / 2 + kOvershoot, apart.*axis);
        boxes[i].move(push);
        boxes[j].move(-1 * push);
        moved = true;
      }
    }
    for (Box& box : boxes) {
      box.move(bounds.nearest(box.low) - box.low);
      box.move(bounds.nearest(box.high) - box.high);
    }
  }
}

Discs ring_of(std::vector<double> radii) {
  const double sum = std::accumulate(radii.begin(), radii.end(), 0.0);
  const double gap = sum / radii.size();
  const double around = 2 * sum + gap * radii.size();
  const double ring_radius = around / (2 * std::numbers::pi);
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t i = 0; i < radii.size(); ++i)
    order.emplace_back(std::fmod(i * std::numbers::phi, 1), i);
  std::sort(order.begin(), order.end());
  Points centres(radii.size());
  double along = -around / 4 - radii[0];
  for (const auto& [turn, i] : order) {
    centres[i] = ring_radius * direction((along + radii[i]) / ring_radius);
    along += 2 * radii[i] + gap;
  }
  return {std::move(centres), std::move(radii)};
}

Points pack(std::span<const Box> boxes) {
  constexpr double kAspect = 1.3;
  constexpr double kMostStretch = 1.6;
  constexpr std::size_t kColumns = 600;
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return boxes[a].height() > boxes[b].height();
  });
  double area = 0;
  double width = 0;
  for (const Box& box : boxes) {
    area += box.area();
    width = std::max(width, box.width());
  }
  // Room for the first two side by side, unless that would make a strip of the whole.
  const double ideal = std::sqrt(kAspect * area);
  const double pair =
      boxes.size() > 1 ? 1.01 * (boxes[order[0]].width() + boxes[order[1]].width()) : 0;
  const double column = std::max({width, ideal, pair < kMostStretch * ideal ? pair : 0}) / kColumns;

  // Each box drops to the lowest stretch of the skyline that is wide enough.
  std::vector<double> skyline(kColumns);
  Points shifts(boxes.size());
  for (const std::size_t i : order) {
    const Box& box = boxes[i];
    const auto span = std::min<std::size_t>(kColumns, std::ceil(box.width() / column));
    std::pair<double, std::size_t> best{Box::kFar, 0};
    for (std::size_t left = 0; left + span <= kColumns; ++left)
      if (left == 0 || skyline[left] != skyline[left - 1])
        best = std::min(best, {*std::max_element(&skyline[left], &skyline[left] + span), left});
    std::fill_n(&skyline[best.second], span, best.first + box.height());
    shifts[i] = Point{column * best.second, best.first} - box.low;
  }
  return shifts;
}

}  // namespace cutset::picture
