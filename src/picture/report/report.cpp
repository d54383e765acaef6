// Fills page.html. Every text that comes from the user passes through `escaped`.

#include <fmt/format.h>

#include "base/wording.hpp"
#include "cutset/info.hpp"
#include "picture/report/directory.hpp"
#include "picture/report/matrix.hpp"
#include "picture/scene.hpp"
#include "picture/svg/text.hpp"
#include "report_sources.hpp"
#include "score/leaders.hpp"
#include "score/scoring.hpp"
#include "score/summary.hpp"

namespace cutset::picture {
namespace {

constexpr std::size_t kMostTableRows = 1000;
constexpr std::size_t kMostDirectoryBytes = 3'500'000;

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
}

std::string section(std::string_view title, std::string_view markup) {
  if (markup.empty()) return "";
  return fmt::format("<section>{}\n{}</section>\n", element("h2", title), markup);
}

std::string paragraphs(const Notes& texts) {
  std::string out;
  for (const std::string& text : texts) out += element("p", text) + '\n';
  return out;
}

std::string plain_words(const Graph& graph, const Scene& scene) {
  if (scene.partition == nullptr || graph.nodes() == 0) return "";
  const double cut = scene.partition->scores.cut;
  const bool weighted = graph.total_weight() != static_cast<double>(graph.edges());
  const std::string between =
      cut == 0 ? "No edge runs between two parts."
               : fmt::format("Of the {}, {:.3g}% {} between parts and the rest inside them.",
                             weighted ? "edges' weight" : "edges", 100 * cut / graph.total_weight(),
                             weighted ? "lies" : "run");
  const NodeId most = scene.parts->size(scene.parts->largest(1)[0]);
  return element("p", fmt::format("{} The largest part has {} of the {} nodes.", between,
                                  with_commas(most), with_commas(graph.nodes())));
}

// The summary's figures, and after them the scores that it leaves out for brevity.
std::vector<Summary::Figure> all_figures(const Summary& summary, const Scene& scene) {
  std::vector<Summary::Figure> figures = summary.figures;
  if (scene.partition == nullptr) return figures;
  for (const Summary::Figure& score : summarize_partition(*scene.partition).figures)
    if (std::none_of(figures.begin(), figures.end(),
                     [&](const auto& figure) { return figure.name == score.name; }))
      figures.push_back(score);
  return figures;
}

std::string figure_list(const std::vector<Summary::Figure>& figures) {
  std::string out;
  for (const auto& [name, value, meaning] : figures)
    out += fmt::format("<div{}>{}{}{}</div>\n", name.starts_with(' ') ? " class=\"detail\"" : "",
                       element("dt", name), element("dd", value), element("dd", meaning));
  return out.empty() ? "" : "<dl>\n" + out + "</dl>\n";
}

std::string plain_table(const Summary::Table& table) {
  const auto row_of = [](const std::vector<std::string>& cells, std::string_view tag) {
    std::string row = "<tr>";
    for (const std::string& cell : cells) row += element(tag, cell);
    return row + "</tr>\n";
  };
  std::string out = "<div class=\"scroll\"><table>" + row_of(table.header, "th");
  for (const auto& cells : table.rows) out += row_of(cells, "td");
  return out + "</table></div>\n" + (table.note.empty() ? "" : element("p", table.note));
}

std::string swatch(const Marker& marker) {
  constexpr std::array kShapeClasses{"circle", "square", "diamond", "triangle"};
  return fmt::format(R"(<i class="{}" style="background:{}"></i>)",
                     kShapeClasses[static_cast<int>(marker.shape)], marker.colour);
}

std::string legend(const Parts& parts, const Map& map) {
  std::string out;
  const std::vector<NodeId> listed = map.legend_parts(parts);
  for (const NodeId part : listed)
    out += fmt::format("<li>{}{} <small>({})</small></li>", swatch(map.marker(parts, part)),
                       element("bdi", parts.name(part)), with_commas(parts.size(part)));
  if (listed.size() < parts.count())
    out += element("li", "and " + counted(parts.count() - listed.size(), "more part"));
  if (map.cut_stroke)
    out += fmt::format(R"(<li><i class="line{}"></i>{}</li>)",
                       map.cut_stroke->dashed ? " dashed" : "", map.cut_name());
  return out;
}

std::string leading_members(const Graph& graph, const Parts& parts, NodeId part) {
  constexpr std::size_t kLeaders = 5;
  constexpr double kLongestEms = 30;
  std::vector<std::string> names;
  for (const NodeId u : best_connected(graph, parts.members[part], parts.labels, kLeaders))
    names.push_back(element("bdi", shortened(graph.label(u), 1, kLongestEms)));
  return fmt::format("{}{}", fmt::join(names, ", "), parts.size(part) > kLeaders ? ", …" : "");
}

std::string part_row(const Graph& graph, const Parts& parts, const Map& map, NodeId part,
                     const PartFigures& own) {
  std::string out = fmt::format("<tr><td>{}{}</td>", swatch(map.marker(parts, part)),
                                element("bdi", parts.name(part)));
  for (const double value : {1.0 * own.size, own.cut, own.conductance, own.modularity})
    out += fmt::format(R"(<td data-value="{}">{}</td>)", value,
                       std::abs(value) < 1 ? fmt::format("{:.3g}", value) : rounded(value));
  return out + fmt::format("<td>{}</td><td>{}</td></tr>\n", own.connected ? "yes" : "no",
                           leading_members(graph, parts, part));
}

std::string part_rows(const Graph& graph, const Scene& scene, const Context& context) {
  const Parts& parts = *scene.parts;
  const std::vector<PartFigures> figures =
      scene.figures.empty()
          ? part_figures(graph, parts.labels, parts.count(), context, scene.resolution)
          : std::vector(scene.figures.begin(), scene.figures.end());
  const std::span<const NodeId> listed = parts.largest(kMostTableRows);
  std::vector<std::string> rows(listed.size());
  context.run(rows.size(), [&](std::size_t row, int /*worker*/) {
    rows[row] = part_row(graph, parts, *scene.map, listed[row], figures[listed[row]]);
  });
  return fmt::format("{}", fmt::join(rows, ""));
}

// Numbers and base64 alone, so nothing in it can end its script element.
std::string script_data(const Graph& graph, const Scene& scene, const Context& context) {
  const Map& map = *scene.map;
  const Directory directory =
      make_directory(graph, *scene.parts, map.is_whole() ? SIZE_MAX : kMostDirectoryBytes, context);
  std::vector<std::string> discs;
  for (std::size_t i = 0; i < map.discs.size(); ++i)
    discs.push_back(fmt::format("[{:.1f},{:.1f},{:.1f}]", map.discs.centres[i].x,
                                map.discs.centres[i].y, map.discs.radii[i]));
  return fmt::format(R"({{"whole":{},"nodes":{},"listed":{},"discs":[{}],"directory":["{}"]}})",
                     map.is_whole(), graph.nodes(), directory.nodes, fmt::join(discs, ","),
                     fmt::join(directory.blocks, "\",\""));
}

std::string chart_figures(const Scene& scene) {
  std::string out;
  for (const Chart& chart : scene.charts) out += chart.canvas().document(chart.title());
  return out.empty() ? "" : "<section class=\"charts\">" + out + "</section>\n";
}

std::string partition_sections(const Graph& graph, const Scene& scene, const Context& context) {
  const Parts& parts = *scene.parts;
  const Map& map = *scene.map;
  const std::string rows_note =
      parts.count() > kMostTableRows
          ? fmt::format("These are the {} largest of {} parts.", with_commas(kMostTableRows),
                        with_commas(parts.count()))
          : "";
  return fmt::format(
      fmt::runtime(kPartsHtml), fmt::arg("map", map.canvas.document("The graph, coloured by part")),
      fmt::arg("legend", legend(parts, map)), fmt::arg("caption", escaped(map.caption)),
      fmt::arg("charts", chart_figures(scene)),
      fmt::arg("matrix", draw_matrix(graph, parts, context).document("The adjacency matrix")),
      fmt::arg("matrix_note", graph.directed() ? "An arc counts in both directions." : ""),
      fmt::arg("rows", part_rows(graph, scene, context)), fmt::arg("rows_note", rows_note),
      fmt::arg("data", script_data(graph, scene, context)), fmt::arg("script", kReportJs));
}

}  // namespace
}  // namespace cutset::picture

namespace cutset {

std::string report(const Graph& graph, AnyResult result, const Summary& given,
                   const ReportOptions& options, const Execution& execution) {
  using namespace picture;
  const Context context(execution);
  const Scene scene = make_scene(graph, result, context);
  const Summary summary = spelled(given, options.spelling);
  const Summary input = spelled(summarize_input(graph, info(graph, execution)), options.spelling);
  const std::string title = options.title.empty() ? "Graph" : options.title;

  std::string details;
  for (const Summary::Table& table : summary.tables)
    if (!table.lists_parts) details += plain_table(table);
  const std::string command = "<pre>" + element("code", options.command) + "</pre>";
  return fmt::format(
      fmt::runtime(kPageHtml), fmt::arg("title", escaped(title)), fmt::arg("style", kReportCss),
      fmt::arg("input", escaped(input.headline)), fmt::arg("headline", escaped(summary.headline)),
      fmt::arg("words", plain_words(graph, scene)),
      fmt::arg("figures", figure_list(all_figures(summary, scene))),
      fmt::arg("notes", paragraphs(summary.notes) + paragraphs(input.notes)),
      fmt::arg("pictures", scene.parts && graph.nodes() > 0
                               ? partition_sections(graph, scene, context)
                               : chart_figures(scene)),
      fmt::arg("details", section("Details", details)),
      fmt::arg("command", section("To reproduce this", options.command.empty() ? "" : command)));
}

}  // namespace cutset
