#include "io/formats/formats.hpp"

#include <algorithm>
#include <array>

#include "io/formats/foreign.hpp"
#include "io/tables/sample.hpp"
#include "io/text/numpy_array.hpp"
#include "io/text/output.hpp"
#include "io/text/strings.hpp"
#include "io/text/zip.hpp"

namespace cutset::io {
namespace {

constexpr unsigned kWholeGraph = kNames | kIsolatedNodes | kDirection | kResults;
constexpr unsigned kEverything = kWholeGraph | kLabels | kAttributes;

constexpr std::array<FormatInfo, 17> kFormats{{
    {Format::kEdgeList, "an edge list", ".edges .edgelist .el .txt .ncol .konect", read_table,
     write_edge_list, kNames},
    {Format::kCsv, "a table of edges", ".csv", read_table, write_csv, kNames | kDirection},
    {Format::kTsv, "a table of edges", ".tsv .tab", read_table, write_tsv, kNames | kDirection},
    {Format::kMatrix, "an adjacency matrix", "", read_table, nullptr, 0},
    {Format::kMetis, "METIS", ".graph .metis .mgraph .chaco", read_metis, write_metis,
     kIsolatedNodes | kNodeWeights},
    {Format::kMatrixMarket, "Matrix Market", ".mtx .mm", read_matrix_market, write_matrix_market,
     kIsolatedNodes | kDirection},
    {Format::kDimacs, "DIMACS", ".dimacs .col .clq .gr .max", read_dimacs, nullptr, 0},
    {Format::kPajek, "Pajek", ".net .pajek .paj", read_pajek, write_pajek, kWholeGraph | kLabels},
    {Format::kGml, "GML", ".gml", read_gml, write_gml, kWholeGraph | kLabels},
    {Format::kGraphml, "GraphML", ".graphml", read_graphml, write_graphml, kEverything},
    {Format::kGexf, "GEXF", ".gexf", read_gexf, write_gexf, kEverything},
    {Format::kDot, "DOT", ".dot .gv", read_dot, write_dot, kWholeGraph | kLabels},
    {Format::kSif, "SIF", ".sif", read_sif, nullptr, 0},
    {Format::kAdjacencyList, "an adjacency list", ".adjlist", read_adjacency_list, nullptr, 0},
    {Format::kJson, "node-link JSON", ".json .cyjs", read_node_link, write_node_link, kEverything},
    {Format::kNpy, "a NumPy array", ".npy", read_npy, nullptr, 0},
    {Format::kNpz, "a SciPy matrix", ".npz", read_npz, nullptr, 0},
}};

// The text from the first line that is neither blank nor a comment in any format.
std::string_view after_comments(std::string_view text) {
  while (!(text = trimmed(text)).empty()) {
    if (text.starts_with("/*")) {
      text.remove_prefix(std::min(text.find("*/", 2), text.size() - 2) + 2);
    } else if (text[0] == '%' || text[0] == '#' || text.starts_with("//") ||
               (text[0] == 'c' && text.size() > 1 && is_space(text[1]))) {
      take_line(text);
    } else {
      break;
    }
  }
  return text;
}

bool follows(std::string_view text, std::string_view keyword, char bracket) {
  const std::size_t place = text.find(keyword);
  return place != text.npos && trimmed(text.substr(place + keyword.size())).starts_with(bracket);
}

// Whether a zip archive's first member is an array.
bool is_archive_of_arrays(std::string_view head) {
  constexpr std::size_t kNameLength = 26;
  constexpr std::size_t kName = 30;
  return head.starts_with(kZipSignature) && head.size() > kName &&
         head.substr(kName, load_word<std::uint16_t>(&head[kNameLength])).ends_with(".npy");
}

// Banners that no other format starts with.
Format by_sure_banner(std::string_view head) {
  if (head.starts_with(kNumpySignature)) return Format::kNpy;
  if (is_archive_of_arrays(head)) return Format::kNpz;
  if (has_adjacency_list_banner(head)) return Format::kAdjacencyList;
  if (head.starts_with(kEdgeListBanner)) return Format::kEdgeList;
  const std::string start = lowercase(trimmed(head).substr(0, 16));
  if (start.starts_with("%%matrixmarket") || start.starts_with("%matrixmarket"))
    return Format::kMatrixMarket;
  if (!start.starts_with('<')) return Format::kAuto;
  const std::size_t graphml = head.find("<graphml");
  const std::size_t gexf = head.find("<gexf");
  return graphml < gexf ? Format::kGraphml : gexf < graphml ? Format::kGexf : Format::kAuto;
}

Format by_first_statement(std::string_view head) {
  constexpr std::size_t kEnough = 1024;
  const std::string text = lowercase(after_comments(head).substr(0, kEnough));
  std::string_view rest = text;
  const std::vector<std::string_view> words = split_words(take_line(rest));
  if (words.empty()) return Format::kAuto;
  if (text[0] == '{' && trimmed(text.substr(1)).starts_with('"')) return Format::kJson;
  if (is_one_of(words[0], "*vertices *network")) return Format::kPajek;
  if (words.size() == 4 && words[0] == "p" && is_letter(words[1][0]) && is_digit(words[2][0]))
    return Format::kDimacs;
  const std::string_view keyword = words[0].substr(0, words[0].find_first_of("[{"));
  if (is_one_of(keyword, "graph creator version") && follows(text, "graph", '[') &&
      text.find('{') > text.find('['))
    return Format::kGml;
  const std::size_t brace = text.find('{');
  if (is_one_of(keyword, "graph digraph strict") && brace != text.npos &&
      text.find("{'") != brace && (text.find("{}") != brace || text.find('}') + 1 == text.size()))
    return Format::kDot;
  return Format::kAuto;
}

// METIS has no banner, but its lines differ in length, or its first line gives their counts.
bool looks_like_metis(Input& input) {
  std::string_view text = input.head_lines();
  std::vector<std::string_view> header;
  std::int64_t lines = 0;
  std::int64_t uneven = 0;
  std::int64_t numbers = 0;
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (line.starts_with('%')) continue;
    if (line.find_first_not_of("0123456789 \t") != line.npos) return false;
    const std::vector<std::string_view> words = split_words(line);
    if (header.empty()) {
      header = words;
      continue;
    }
    ++lines;
    uneven += !words.empty() && words.size() != header.size();
    numbers += static_cast<std::int64_t>(words.size());
  }
  if (header.size() < 2 || header.size() > 4) return false;
  if (header.size() > 2 && header[2].find_first_not_of("01") != std::string_view::npos)
    return false;
  const std::int64_t nodes = plain_integer(header[0]).value_or(0);
  if (!input.head_is_all()) return nodes >= lines && 4 * uneven > lines;
  const bool counts_agree = numbers % 2 == 0 && plain_integer(header[1]) == numbers / 2;
  return nodes > 0 && lines >= nodes && uneven > 0 && (counts_agree || header.size() > 2);
}

}  // namespace

const FormatInfo& info_of(Format format) {
  return *std::find_if(kFormats.begin(), kFormats.end(),
                       [&](const FormatInfo& info) { return info.format == format; });
}

const FormatInfo* format_by_extension(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const FormatInfo& info : kFormats)
    if (is_one_of(extension, info.extensions)) return &info;
  return nullptr;
}

const FormatInfo& detect_format(std::string_view path, Input& input, const ReadOptions& options) {
  const Format asked = options.format;
  const Format sure = by_sure_banner(input.head());
  // Of an array, these two say how it is laid out.
  const bool layout = asked == Format::kMatrix || asked == Format::kEdgeList;
  if (sure != Format::kAuto && info_of(sure).is_binary() &&
      (asked == Format::kAuto || asked == sure || layout))
    return info_of(sure);
  if (!options.skip) refuse_if_foreign(input.head());
  if (asked != Format::kAuto || sure != Format::kAuto)
    return info_of(asked != Format::kAuto ? asked : sure);
  const FormatInfo* const named = format_by_extension(path);
  if (named != nullptr && (named->format == Format::kCsv || named->format == Format::kTsv))
    return *named;
  if (const Format format = by_first_statement(input.head()); format != Format::kAuto)
    return info_of(format);
  if (named != nullptr && extension_of(path) != ".txt") return *named;
  if (trimmed(input.head()).starts_with("<?xml"))
    refuse(1, "this is XML, but neither GraphML nor GEXF");
  return info_of(looks_like_metis(input) ? Format::kMetis : Format::kEdgeList);
}

}  // namespace cutset::io
