// Built with every object of cutset::core and no other part of cutset, as the manual promises.

#include <array>
#include <cutset/build.hpp>
#include <cutset/partition.hpp>

int main() try {
  // A path of four nodes.
  const std::array<std::int32_t, 5> offsets{0, 1, 3, 5, 6};
  const std::array<std::int32_t, 6> columns{1, 0, 2, 1, 3, 2};
  const cutset::Graph graph = borrow_graph(cutset::MatrixView<std::int32_t>{offsets, columns});
  return partition(graph, {.k = 2}).scores.cut == 1 ? 0 : 1;
} catch (...) {
  return 1;
}
