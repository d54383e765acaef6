#include "community/scan.hpp"

#include <algorithm>
#include <array>

#include "graph/components.hpp"
#include "score/scoring.hpp"

namespace cutset::community {
namespace {

constexpr std::array kResolutions{0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0,
                                  1.5, 2.0,  3.0, 5.0, 7.0, 10.0};
constexpr std::size_t kSeeds = 4;
constexpr double kStableAgreement = 0.9;
constexpr double kMostShareInOne = 0.9;
constexpr double kLeastShareOfModularity = 0.5;

// Seeds agree on nearly everyone in one group, or nearly no one together, whatever the structure.
bool says_little(const Partition& found, double usual_modularity) {
  const NodeId largest = found.parts == 0 ? 0 : std::ranges::max(found.sizes);
  return largest > kMostShareInOne * static_cast<double>(found.labels.size()) ||
         found.scores.modularity < kLeastShareOfModularity * usual_modularity;
}

double mean_agreement(const std::array<Clustering, kSeeds>& runs, const Context& context) {
  double sum = 0;
  for (std::size_t i = 0; i < kSeeds; ++i)
    for (std::size_t j = 0; j < i; ++j)
      sum += agreement(runs[i], runs[j], context).adjusted_rand_index;
  return 2 * sum / (kSeeds * (kSeeds - 1));
}

}  // namespace

std::vector<ScanRow> scan_resolutions(const Graph& graph, const Search& search,
                                      const Context& context) {
  Network network = network_of(graph, 1, context);
  const NodeId pieces = components(graph.adjacency(), context).count;
  const Clustering usual = search.run(network, context);
  const double usual_modularity =
      make_partition(graph, usual.labels, usual.count, context).scores.modularity;
  std::vector<ScanRow> rows;
  // Rows are compared with the first of their range, so that a slow drift does not pass as stable.
  std::optional<Clustering> first_of_range;
  int ranges = 0;
  for (const double resolution : kResolutions) {
    context.report("scanning resolutions", static_cast<double>(rows.size()) / kResolutions.size());
    network.resolution = resolution;
    std::array<Clustering, kSeeds> runs;
    const auto run_seed = [&](std::size_t i, const Context& inner) {
      runs[i] = Search{search.effort, search.seed + i, search.whole_work}.run(network, inner);
    };
    context.run_side_by_side(kSeeds, network.search_bytes(), run_seed);
    const Partition shown = make_partition(graph, runs[0].labels, runs[0].count, context);
    ScanRow row{resolution, shown.parts, shown.scores.modularity, mean_agreement(runs, context)};

    const bool trivial = runs[0].count == pieces || runs[0].count == graph.nodes() ||
                         says_little(shown, usual_modularity);
    if (trivial || row.agreement < kStableAgreement) {
      first_of_range.reset();
    } else if (first_of_range && agreement(*first_of_range, runs[0], context).adjusted_rand_index >=
                                     kStableAgreement) {
      if (rows.back().stable_range < 0) rows.back().stable_range = ranges++;
      row.stable_range = rows.back().stable_range;
    } else {
      first_of_range = std::move(runs[0]);
    }
    rows.push_back(row);
  }
  return rows;
}

double steadiest_resolution(const std::vector<ScanRow>& rows) {
  std::vector<int> lengths(rows.size(), 0);
  for (const ScanRow& row : rows)
    if (row.stable_range >= 0) ++lengths[row.stable_range];
  const auto from_one = [](const ScanRow& row) {
    return std::max(row.resolution, 1 / row.resolution);
  };
  const auto better = [&](const ScanRow& a, const ScanRow& b) {
    if (lengths[a.stable_range] != lengths[b.stable_range])
      return lengths[a.stable_range] > lengths[b.stable_range];
    if (std::abs(a.modularity - b.modularity) > kQualityTolerance)
      return a.modularity > b.modularity;
    return from_one(a) < from_one(b);
  };
  const ScanRow* chosen = nullptr;
  for (const ScanRow& row : rows)
    if (row.stable_range >= 0 && (!chosen || better(row, *chosen))) chosen = &row;
  return chosen ? chosen->resolution : 1;
}

}  // namespace cutset::community
