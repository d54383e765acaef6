// hyperbolic NODES SEED: prints a random hyperbolic graph of mean degree 16 and exponent 3 in METIS
// form, row by row, so that it can be far larger than memory.
//
// Nodes lie on a circle, in order, and have weights exp((R - radius) / 2). Two are within distance
// R of each other, to first order, when their angle is below a constant times the two weights.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

struct Point {
  double place;  // On a circle whose length is the number of nodes.
  float weight;
  std::uint32_t node;
};

// Points whose weights are within a factor of two, by place.
struct Band {
  std::vector<Point> points;
  double heaviest = 0;
  std::size_t next = 0;  // The first point that is not before the node in hand.
};

// Weights have mean 2, so a node of mean weight reaches 8 places to each side.
double reach(double weight, double other) { return 2 * (weight * other); }

// Calls visit(neighbour) for each neighbour of each point, and then end_row().
template <class Visit, class EndRow>
void for_each_row(const std::vector<Point>& points, std::vector<Band>& bands, const Visit& visit,
                  const EndRow& end_row) {
  const auto length = static_cast<double>(points.size());
  for (Band& band : bands) band.next = 0;
  for (const Point& own : points) {
    for (Band& band : bands) {
      const std::size_t size = band.points.size();
      while (band.next < size && band.points[band.next].node < own.node) ++band.next;
      const auto look = [&](std::size_t index) {
        const Point& other = band.points[index < size ? index : index - size];
        const double apart = std::abs(other.place - own.place);
        const double distance = std::min(apart, length - apart);
        if (distance <= reach(own.weight, other.weight) && other.node != own.node)
          visit(other.node);
        return distance <= reach(own.weight, band.heaviest);
      };
      std::size_t ahead = 0;
      for (bool near = true; near && ahead < size; ++ahead) near = look(band.next + ahead);
      for (std::size_t back = 1; ahead + back <= size && look(band.next + size - back);) ++back;
    }
    end_row();
  }
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) return 2;
  std::vector<Point> points(std::strtoul(arguments[1], nullptr, 10));
  std::mt19937_64 random(std::strtoul(arguments[2], nullptr, 10));
  std::exponential_distribution<double> exponential;
  double place = 0;
  for (std::uint32_t node = 0; node < points.size(); ++node)
    points[node] = {place += exponential(random),
                    static_cast<float>(std::exp(exponential(random) / 2)), node};
  const double stretch = static_cast<double>(points.size()) / (place + 1);
  std::vector<Band> bands;
  for (Point& point : points) {
    point.place *= stretch;
    const std::size_t index = std::ilogb(point.weight);
    bands.resize(std::max(bands.size(), index + 1));
    bands[index].points.push_back(point);
    bands[index].heaviest = std::max<double>(bands[index].heaviest, point.weight);
  }

  std::size_t ends = 0;
  for_each_row(points, bands, [&](std::uint32_t) { ++ends; }, [] {});
  std::printf("%zu %zu\n", points.size(), ends / 2);
  std::vector<std::uint32_t> row;
  std::vector<char> line;
  const auto print_row = [&] {
    constexpr std::size_t kMostDigits = 10;
    std::sort(row.begin(), row.end());
    line.resize(std::max(line.size(), row.size() * (kMostDigits + 1) + 1));
    char* end = line.data();
    for (const std::uint32_t node : row) {
      end = std::to_chars(end, end + kMostDigits, node + 1).ptr;
      *end++ = ' ';
    }
    *end++ = '\n';
    std::fwrite(line.data(), 1, end - line.data(), stdout);
    row.clear();
  };
  for_each_row(points, bands, [&](std::uint32_t node) { row.push_back(node); }, print_row);
  return std::fflush(stdout) == 0 ? 0 : 1;
}
