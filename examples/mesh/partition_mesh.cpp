// Divides a mesh among 8 processors, so that each has as many cells and few faces lie between them.
// Usage: partition_mesh [GRAPH]; without a file the mesh is a block of 40 x 30 x 20 cells.
#include <cutset/cutset.hpp>
#include <iostream>
#include <vector>

namespace {

// Cells are nodes, and two cells that share a face are joined.
cutset::Graph block_of_cells(cutset::NodeId width, cutset::NodeId depth, cutset::NodeId height) {
  std::vector<cutset::NodeId> sources;
  std::vector<cutset::NodeId> targets;
  const cutset::NodeId layer = width * depth;
  const cutset::NodeId cells = layer * height;
  for (cutset::NodeId cell = 0; cell < cells; ++cell) {
    const auto join = [&](cutset::NodeId step) {
      sources.push_back(cell);
      targets.push_back(cell + step);
    };
    if (cell % width + 1 < width) join(1);
    if (cell % layer + width < layer) join(width);
    if (cell + layer < cells) join(layer);
  }
  return cutset::make_graph(
      cutset::EdgeList{.nodes = cells, .sources = sources, .targets = targets});
}

}  // namespace

int main(int argc, char** argv) try {
  const cutset::Graph mesh = argc > 1 ? cutset::read(argv[1]) : block_of_cells(40, 30, 20);
  const cutset::Partitioning result = cutset::partition(mesh, {.k = 8, .imbalance = 0.01});

  std::cout << cutset::to_text(cutset::summarize(mesh, result));
  std::cout << "Cell " << mesh.names()[0] << " goes to processor " << result.labels[0] << ".\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
