// One sheet: the answer in words, the map with its legend, and the charts below.

#include "base/wording.hpp"
#include "picture/scene.hpp"
#include "picture/svg/text.hpp"

namespace cutset::picture {
namespace {

constexpr double kMargin = 20;
constexpr double kLegendWidth = 180;
constexpr double kGutter = 20;
constexpr double kRowHeight = 21;
constexpr Font kSmallPrint{12, kFaintInk};

Canvas draw_legend(const Parts& parts, const Map& map) {
  constexpr double kIndent = 26;
  constexpr double kNameWidth = 100;
  Canvas legend(kLegendWidth, 0);
  double y = kRowHeight;
  const std::vector<NodeId> listed = map.legend_parts(parts);
  double right = kLegendWidth - kNameWidth;
  for (const NodeId part : listed)
    right = std::max(right,
                     kLegendWidth - kNameWidth +
                         std::min(kNameWidth, text_width(parts.name(part), Font{}.size) + kGutter));
  legend.text({0, y}, "Part", {.bold = true});
  legend.text({right, y}, "Nodes", {.anchor = "end", .bold = true});

  for (const NodeId part : listed) {
    y += kRowHeight;
    legend.marker({9, y}, 7, map.marker(parts, part));
    legend.text({kIndent, y}, shortened(parts.name(part), Font{}.size, kNameWidth));
    legend.text({right, y}, with_commas(parts.size(part)), {.anchor = "end"});
  }
  if (listed.size() < parts.count())
    legend.text({kIndent, y += kRowHeight},
                "and " + counted(parts.count() - listed.size(), "more part"), kSmallPrint);
  if (map.cut_stroke) {
    y += 1.3 * kRowHeight;
    Stroke sample = *map.cut_stroke;
    sample.opacity = std::max(sample.opacity, 0.4);
    sample.width = std::max(sample.width, 1.0);
    legend.line({1, y}, {19, y}, sample);
    legend.text({kIndent, y}, map.cut_name());
  }
  legend.set_height(y + kRowHeight);
  return legend;
}

std::string subtitle(const Graph& graph, const Summary& summary) {
  std::string text = fmt::format("{}, {}", counted(graph.nodes(), "node"),
                                 counted(graph.edges(), graph.directed() ? "arc" : "edge"));
  for (const Summary::Figure& figure : summary.figures)
    if (figure.name == "cut" || figure.name == "normalized cut" || figure.name == "modularity")
      text += fmt::format(" · {} {}", figure.name, figure.value);
  return text;
}

Canvas draw_sheet(const Graph& graph, const Scene& scene, const Summary& summary) {
  const double width = scene.map ? scene.map->canvas.width() + kGutter + kLegendWidth
                                 : scene.charts[0].canvas().width();
  Canvas sheet(width + 2 * kMargin, 0);
  double y = kMargin;
  y += sheet.paragraph({kMargin, y}, width, summary.headline, {.size = 17, .bold = true});
  y += sheet.paragraph({kMargin, y}, width, subtitle(graph, summary), {13, kFaintInk}) + 8;
  if (scene.map) {
    const Canvas& map = scene.map->canvas;
    const Canvas legend = draw_legend(*scene.parts, *scene.map);
    sheet.place({kMargin, y}, map);
    sheet.place({kMargin + map.width() + kGutter, y}, legend);
    y += std::max(map.height(), legend.height());
    y += sheet.paragraph({kMargin, y}, width, scene.map->caption, kSmallPrint) + 6;
  }
  double x = kMargin;
  for (const Chart& chart : scene.charts) {
    sheet.place({x, y}, chart.canvas());
    x += chart.canvas().width();
  }
  if (!scene.charts.empty()) y += scene.charts[0].canvas().height();
  sheet.set_height(std::ceil(y + kMargin / 2));
  return sheet;
}

}  // namespace
}  // namespace cutset::picture

namespace cutset {

std::string plot(const Graph& graph, AnyResult result, const Summary& summary,
                 const Execution& execution) {
  const picture::Scene scene = picture::make_scene(graph, result, Context(execution));
  return picture::draw_sheet(graph, scene, summary).document(summary.headline);
}

}  // namespace cutset
