// What programs and people call the columns of edges. Names are keys, as `column_key` makes them.

#include <array>

#include "io/layout/steps.hpp"

namespace cutset::io {
namespace {

// Sources, targets, and the weight of an export that has other numbers too; "-" is none.
constexpr std::array<std::array<std::string_view, 3>, 8> kEnds{{
    {"source", "target destination dest"},  // Gephi, pandas and most others.
    {"from", "to"},                         // R, SNAP.
    {"src", "dst dest tgt trg target"},
    {"origin", "destination dest target"},
    {"sender", "receiver recipient"},
    {"startid", "endid"},                                             // Neo4j.
    {"officialsymbolinteractora", "officialsymbolinteractorb", "-"},  // BioGRID.
    {"node1 protein1", "node2 protein2", "combinedscore"},            // STRING.
}};
// Two names that differ in one word, as Vertex 1 and Vertex 2, or src_ip and dst_ip.
constexpr std::string_view kPairs =
    "1/2 0/1 a/b u/v i/j x/y s/t start/end tail/head row/col row/column source/sink source/target "
    "source/destination from/to src/dst src/dest origin/destination origin/dest sender/receiver";

std::string without_affixes(std::string_view cell) {
  std::string key = column_key(cell);
  for (const std::string_view affix : {"id", "name", "label", "node", "vertex"}) {
    if (key.size() > affix.size() && key.ends_with(affix)) key.resize(key.size() - affix.size());
    if (key.size() > affix.size() && key.starts_with(affix)) key.erase(0, affix.size());
  }
  return key;
}

}  // namespace

std::optional<Convention> convention_of(const SampleRow& header) {
  std::vector<std::string> keys(header.cells.size());
  const auto find = [&](std::string_view names) { return find_key(keys, names); };
  for (const auto& key_of : {column_key, without_affixes}) {
    std::transform(header.cells.begin(), header.cells.end(), keys.begin(), key_of);
    for (const auto& [source, target, weight] : kEnds)
      if (find(source) != kNoColumn && find(target) != kNoColumn &&
          (weight.size() < 2 || find(weight) != kNoColumn))
        return Convention{find(source), find(target), true, weight};
  }
  if (const std::size_t both = find("name shared");  // Cytoscape's "A (pp) B".
      both != kNoColumn && find("interaction sharedinteraction") != kNoColumn)
    return Convention{both, both, true};

  std::vector<std::vector<std::string>> words(std::min(header.cells.size(), kMostColumns));
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = words_of(header[i]);
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (std::size_t j = 0; j < words.size(); ++j) {
      if (words[i].size() != words[j].size() || words[i] == words[j]) continue;
      const auto [a, b] = std::mismatch(words[i].begin(), words[i].end(), words[j].begin());
      if (std::equal(a + 1, words[i].end(), b + 1) && is_one_of(*a + '/' + *b, kPairs))
        return Convention{i, j};
    }
  }
  return {};
}

void find_direction(Layout& layout, const ReadOptions& options) {
  const std::size_t type = find_column(layout.header, "type");
  if (!layout.body.empty() &&
      is_one_of(lowercase(layout.body[0][type]), "directed undirected mutual"))
    layout.type = type;
  for (const std::string& comment : layout.sample.comments) {
    const std::vector<std::string> words = words_of(comment);
    const auto directed = std::find(words.begin(), words.end(), "directed");
    if (&comment == layout.sample.comments.data() && comment[0] == '%' && !words.empty() &&
        is_one_of(words[0], "sym asym bip")) {
      layout.konect = words[0];
      if (words[0] != "bip")
        layout.listing = words[0] == "sym" ? Listing::kUndirected : Listing::kArcs;
    } else if (words.size() > 1 && words[0] == "directed" && words[1] == "graph") {  // SNAP.
      layout.listing = Listing::kArcs;
    } else if (directed != words.end() && !options.directed && layout.listing == Listing::kEdges) {
      throw Doubt(layout.line(),
                  say("the comment {} may mean that the edges are arcs", shown(comment)),
                  {{flag("directed")}, {Option{"directed", false}}});
    }
  }
}

bool is_sure_header(const SampleRow& row, const ReadOptions& options) {
  bool named = false;
  bool all_found = true;
  for (const std::string* choice : {&options.source, &options.target, &options.weight}) {
    if (choice->empty() || is_plain_integer(*choice)) continue;
    named = true;
    all_found &= named_column(row, *choice) != kNoColumn;
  }
  if (named && all_found)
    return row.cells.size() > 1 && !std::all_of(row.cells.begin(), row.cells.end(), looks_numeric);
  const auto is_word = [](const std::string& cell) { return !cell.empty() && !is_digit(cell[0]); };
  return std::count_if(row.cells.begin(), row.cells.end(), is_word) > 1 &&
         convention_of(row).value_or(Convention{}).sure;
}

}  // namespace cutset::io
