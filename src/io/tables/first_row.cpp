#include "io/tables/first_row.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "io/tables/header.hpp"

namespace cutset::io {
namespace {

// What is left of a name without its serial number or letter.
std::string_view kind_of(std::string_view name) {
  if (!name.empty() && is_letter(name.back()) && (name.size() == 1 || !is_letter(name.end()[-2])))
    return name.substr(0, name.size() - 1);
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

// A name's capitals, digits and other signs.
std::array<bool, 4> style_of(std::string_view name) {
  const auto has = [&](const auto& test) { return std::any_of(name.begin(), name.end(), test); };
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_sign = [](char c) { return !is_letter(c) && !is_digit(c) && (c & 0x80) == 0; };
  return {!name.empty() && is_small(name[0]), has(is_small), has(is_digit), has(is_sign)};
}

// Whether the first cell has a style of its own, as Gene above g1, g2, or Airport above JFK.
bool stands_out(SampleRows body, std::size_t column) {
  return std::none_of(body.begin() + 1, body.end(), [&](const SampleRow& row) {
    return style_of(row[column]) == style_of(body[0][column]);
  });
}

// Nodes may be called these too, so they only raise a question.
bool is_heading(std::string_view cell) {
  constexpr std::string_view kHeadings =
      "doctor patient student teacher tutor mentor mentee advisor buyer seller customer client "
      "supplier product employer employee manager husband wife spouse partner owner donor "
      "recipient lender borrower importer exporter winner loser home away drug disease compound "
      "ligand receptor tf regulator host parasite predator plant pollinator species country "
      "company station movie film source target origin destination first second left right";
  return is_role(cell) || is_one_of(column_key(cell), kHeadings);
}

// No column is called ann@example.org or P04637.
bool is_code(std::string_view cell) {
  return cell.find('@') != cell.npos || cell.find("://") != cell.npos ||
         std::count_if(cell.begin(), cell.end(), is_digit) > 2;
}

// Whether the rows are in the order of this column, and the first falls in right at their start.
bool heads_sorted_rows(SampleRows body, std::size_t column) {
  constexpr std::size_t kBeyondChance = 20;
  std::size_t steps = 0;
  for (std::size_t i = 1; i < body.size(); ++i) {
    if (body[i][column] < body[i - 1][column]) return false;
    steps += body[i][column] != body[i - 1][column];
  }
  return steps >= kBeyondChance && body[0][column].substr(0, 1) == body[1][column].substr(0, 1);
}

// Whether the first row is more like a header than like the others, whatever their graph.
bool looks_like_header(SampleRows body, std::size_t source, std::size_t target) {
  return (stands_out(body, source) && stands_out(body, target)) ||
         (is_heading(body[0][source]) && is_heading(body[0][target]));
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
  if (body.size() < 2 || looks_numeric(body[0][source]) || looks_numeric(body[0][target + 1]))
    return false;
  if (looks_like_header(body, source, target)) return true;
  const auto is_strange = [&](std::size_t column) {
    const std::string_view cell = body[0][column];
    return stands_out(body, column) ||
           (!looks_numeric(cell) && !is_code(cell) && !has_kin(cell, body.subspan(1)));
  };
  return body.size() > 2 && is_strange(source) && is_strange(target) &&
         (is_heading(body[0][source]) || stands_out(body, source) ||
          !heads_sorted_rows(body, source));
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
  if (paired < kRareShare * rows.nodes() || looks_like_header(body, source, target))
    refuse_first_row(body[0], "a header");
}

void check_for_counts(SampleRows body, const Records& records) {
  constexpr std::int64_t kFewestEdges = 3;
  constexpr std::int64_t kBeyondChance = 10;
  const std::int64_t nodes = plain_integer(body[0][0]).value_or(0);
  const auto edges = static_cast<std::int64_t>(count_records(records)) - 1;
  if (edges == 0 || plain_integer(body[0][1]) != edges) return;
  // A few edges often fit by chance, so the first must also be the only one that runs downwards.
  // "2 1" above "1 2" is one edge either way.
  const auto runs_up = [](const SampleRow& row) {
    return plain_integer(row[0]) < plain_integer(row[1]);
  };
  if (edges < kFewestEdges && (!std::all_of(body.begin() + 1, body.end(), runs_up) ||
                               (edges == 1 && body.back()[0] == "1")))
    return;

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
  if (edges >= kBeyondChance || (edges > nodes && edges >= kFewestEdges) ||
      std::ssize(named) == nodes)
    refuse_first_row(body[0], "the counts of nodes and edges",
                     edges == nodes ? ", or use --format metis for lists of neighbours" : "");
}

}  // namespace cutset::io
