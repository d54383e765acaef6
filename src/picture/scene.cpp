#include "picture/scene.hpp"

#include "base/require.hpp"
#include "base/wording.hpp"
#include "picture/charts.hpp"

namespace cutset::picture {
namespace {

void require_label_for_each_node(const Graph& graph, const Partition& result) {
  require(result.labels.size() == graph.nodes(), "the result has {}, but the graph has {}",
          counted(result.labels.size(), "label"), counted(graph.nodes(), "node"));
}

void require_fit(const Graph& graph, const Partition& result) {
  const auto is_part = [&](PartId label) { return label >= 0 && label < result.parts; };
  require_label_for_each_node(graph, result);
  require(std::all_of(result.labels.begin(), result.labels.end(), is_part),
          "the result's labels must be from 0 to {}", result.parts - 1);
}

void require_fit(const Graph& graph, const Communities& result) {
  if (result.numbers.empty()) return require_fit(graph, static_cast<const Partition&>(result));
  const auto is_number = [&](PartId label) {
    return std::binary_search(result.numbers.begin(), result.numbers.end(), label);
  };
  require_label_for_each_node(graph, result);
  require(std::ssize(result.numbers) == result.parts &&
              std::all_of(result.labels.begin(), result.labels.end(), is_number),
          "the result's labels must be among its {}", counted(result.parts, "number"));
}

void require_fit(const Graph& graph, const Spectrum& result) {
  require(!result.eigenvalues.empty() &&
              result.vectors.size() == result.eigenvalues.size() * graph.nodes(),
          "the spectrum is not of a graph with {}", counted(graph.nodes(), "node"));
}

struct SceneMaker {
  const Graph& graph;
  const Context& context;

  Scene of_parts(const Partition& result, Parts parts) const {
    Scene scene{.partition = &result, .parts = std::move(parts)};
    scene.map = draw_map(graph, *scene.parts, context);
    return scene;
  }

  Scene of_partition(const Partition& result, Parts::Namer namer = {}) const {
    return of_parts(result, Parts(graph, result, std::move(namer), context));
  }

  Scene operator()(const MinimumCut* result) const { return of_partition(*result); }

  Scene operator()(const ScoredPartition* result) const {
    const std::span<const PartFigures> figures = result->part_figures;
    Scene scene = figures.empty()
                      ? of_partition(*result)
                      : of_partition(*result, [=](NodeId part) { return figures[part].name; });
    scene.figures = figures;
    return scene;
  }

  Scene operator()(const Bisection* result) const {
    Scene scene = of_partition(*result);
    scene.charts = bisection_charts(*result, *scene.parts);
    return scene;
  }

  Scene operator()(const Communities* result) const {
    Scene scene = of_parts(*result, Parts(graph, *result, context));
    scene.charts = scan_charts(*result);
    scene.resolution = result->scored_resolution();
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
