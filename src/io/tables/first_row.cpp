#include "io/tables/first_row.hpp"

#include <algorithm>
#include <set>

namespace cutset::io {
namespace {

// What is left of a name without its serial number or letter.
std::string_view kind_of(std::string_view name) {
  if (!name.empty() && is_letter(name.back()) && (name.size() == 1 || !is_letter(name.end()[-2])))
    return name.substr(0, name.size() - 1);
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

// Whether the first cell stands out by its capital or its digits, as Gene above g1, g2.
bool stands_out(SampleRows body, std::size_t column) {
  const auto style = [&](const SampleRow& row) {
    const std::string_view cell = row[column];
    return std::pair(!cell.empty() && cell[0] >= 'a' && cell[0] <= 'z',
                     std::any_of(cell.begin(), cell.end(), is_digit));
  };
  return std::none_of(body.begin() + 1, body.end(),
                      [&](const SampleRow& row) { return style(row) == style(body[0]); });
}

[[noreturn]] void refuse_first_row(const SampleRow& row, std::string_view perhaps,
                                   std::string_view advice = "") {
  refuse(row.line, "{} may be {} or an edge; say which with --header or --no-header{}",
         shown(row.cells), perhaps, advice);
}

}  // namespace

bool has_kin(std::string_view name, SampleRows rows) {
  return std::any_of(rows.begin(), rows.end(), [&](const SampleRow& row) {
    return std::any_of(row.cells.begin(), row.cells.end(), [&](const std::string& cell) {
      return !looks_numeric(cell) && !cell.empty() && kind_of(cell) == kind_of(name);
    });
  });
}

bool could_be_header(SampleRows body, std::size_t source, std::size_t target) {
  if (body.size() < 3 || looks_numeric(body[0][source]) || looks_numeric(body[0][target + 1]))
    return false;
  const auto is_strange = [&](std::size_t column) {
    return stands_out(body, column) ||
           (!looks_numeric(body[0][column]) && !has_kin(body[0][column], body.subspan(1)));
  };
  return is_strange(source) && is_strange(target);
}

void check_for_header(SampleRows body, std::size_t source, std::size_t target,
                      const Adjacency& rows) {
  // Where fewer of the nodes are in a pair of their own, the first two hardly are by chance.
  constexpr double kRareShare = 0.25;
  if (!could_be_header(body, source, target)) return;
  const auto degree = [&](NodeId u) { return rows.offsets[u + 1] - rows.offsets[u]; };
  const auto is_in_lone_pair = [&](NodeId u) {
    return degree(u) == 1 && degree(rows.targets[rows.offsets[u]]) == 1;
  };
  // Text is numbered in the order of first appearance.
  if (body[0][source] == body[0][target] ? degree(0) > 0 : !is_in_lone_pair(0)) return;
  NodeId paired = 0;
  for (NodeId u = 2; u < rows.nodes(); ++u) paired += is_in_lone_pair(u);
  if (paired < kRareShare * rows.nodes() || (stands_out(body, source) && stands_out(body, target)))
    refuse_first_row(body[0], "a header");
}

void check_for_counts(SampleRows body, const Records& records) {
  constexpr std::int64_t kFewestEdges = 3;
  constexpr std::int64_t kBeyondChance = 10;
  const std::int64_t nodes = plain_integer(body[0][0]).value_or(0);
  const auto edges = static_cast<std::int64_t>(count_records(records)) - 1;
  if (edges < kFewestEdges || plain_integer(body[0][1]) != edges) return;

  std::int64_t least = 1;
  std::int64_t most = 0;
  std::set<NodeId> named;  // Of a short list.
  std::size_t ends = 0;
  for (const RecordBlock& block : records) {
    for (const NodeId name : block.ends) {
      if (++ends <= 2) continue;
      least = std::min<std::int64_t>(least, name);
      most = std::max<std::int64_t>(most, name);
      if (edges < kBeyondChance) named.insert(name);
    }
  }
  if (most - least >= nodes) return;  // They are numbered neither from 0 nor from 1.
  if (edges >= kBeyondChance || edges > nodes || std::ssize(named) == nodes)
    refuse_first_row(body[0], "the counts of nodes and edges",
                     edges == nodes ? ", or use --format metis for lists of neighbours" : "");
}

}  // namespace cutset::io
