#include "picture/scene.hpp"

#include "base/require.hpp"
#include "base/wording.hpp"
#include "picture/charts.hpp"

namespace cutset::picture {
namespace {

void require_fit(const Graph& graph, const Partition& result) {
  const auto is_part = [&](PartId label) { return label >= 0 && label < result.parts; };
  require(result.labels.size() == graph.nodes(), "the result has {}, but the graph has {}",
          counted(result.labels.size(), "label"), counted(graph.nodes(), "node"));
  require(std::all_of(result.labels.begin(), result.labels.end(), is_part),
          "the result's labels must be from 0 to {}", result.parts - 1);
}

void require_fit(const Graph& graph, const Spectrum& result) {
  require(!result.eigenvalues.empty() &&
              result.vectors.size() == result.eigenvalues.size() * graph.nodes(),
          "the spectrum is not of a graph with {}", counted(graph.nodes(), "node"));
}

struct SceneMaker {
  const Graph& graph;
  const Context& context;

  Scene of_partition(const Partition& result, std::span<const PartFigures> figures = {}) const {
    Scene scene{
        .partition = &result, .parts = Parts(graph, result, figures, context), .figures = figures};
    scene.map = draw_map(graph, *scene.parts, context);
    return scene;
  }

  Scene operator()(const MinimumCut* result) const { return of_partition(*result); }

  Scene operator()(const ScoredPartition* result) const {
    return of_partition(*result, result->part_figures);
  }

  Scene operator()(const Bisection* result) const {
    Scene scene = of_partition(*result);
    scene.charts = bisection_charts(*result, *scene.parts);
    return scene;
  }

  Scene operator()(const Communities* result) const {
    Scene scene = of_partition(*result);
    scene.charts = scan_charts(*result);
    scene.resolution = result->resolution;
    return scene;
  }

  Scene operator()(const Partitioning* result) const {
    Scene scene = of_partition(*result);
    if (!result->eigenvalues.empty())
      scene.charts = {eigenvalue_chart(result->eigenvalues, Chart::kWidth)};
    return scene;
  }

  Scene operator()(const Spectrum* result) const {
    constexpr double kWidthAlone = 600;
    return {.charts = {eigenvalue_chart(result->eigenvalues, kWidthAlone)}};
  }
};

}  // namespace

Scene make_scene(const Graph& graph, AnyResult result, const Context& context) {
  require_result_of(graph, result);
  context.report("drawing", 0);
  return std::visit(SceneMaker{graph, context}, result);
}

}  // namespace cutset::picture

void cutset::require_result_of(const Graph& graph, AnyResult result) {
  std::visit([&](const auto* known) { picture::require_fit(graph, *known); }, result);
}
