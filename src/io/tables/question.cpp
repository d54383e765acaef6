#include "io/tables/question.hpp"

#include <fmt/format.h>

#include <set>

#include "io/tables/edge_row.hpp"
#include "io/tables/matrix_table.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kMostReadings = 30;
constexpr std::size_t kMostTrials = 400;

// Follows each answer through the doubts that it leaves, down to the sample's last row.
class Readings {
 public:
  Readings(const Sample& sample, const ReadOptions& options) : sample_(sample), options_(options) {}

  void follow(const Advice& given, const std::vector<Advice>& answers) {
    for (const Advice& answer : answers) {
      Advice all = given;
      for (const Option& option : answer)
        if (std::none_of(given.begin(), given.end(),
                         [&](const Option& other) { return other.name == option.name; }))
          all.push_back(option);
      if (all.size() == given.size() || seen_.size() == kMostReadings || ++trials_ > kMostTrials)
        continue;
      try {
        attempt(all);
      } catch (const Doubt& doubt) {
        follow(all, doubt.answers);
      } catch (const BadRecord& error) {
        if (!fault) fault = error;
        // Signs and decimal marks have ways out that leave the layout as it is.
        std::vector<Advice> ways = error.message().advice();
        std::erase_if(
            ways, [](const Advice& way) { return !is_one_of(way[0].name, "positive decimal"); });
        follow(all, ways);
      }
    }
  }

  Message list;
  std::optional<BadRecord> fault;  // The first that a reading met.

 private:
  void attempt(Advice advice) {
    const ReadOptions options = with_advice(options_, advice);
    std::string outcome = "each row is a node and its neighbours";
    std::string identity = outcome;
    if (options.format == Format::kAdjacencyList) {
      if (sample_.rows[0].end == 0) return;  // Only files have this format.
      const Layout start =
          decide_layout(sample_, with_advice(options, {Option{"format", "matrix"}}));
      if (start.titles > 0) advice.push_back({"skip", static_cast<std::int64_t>(start.line() - 1)});
      if (start.header.end > 0 && !options.header) advice.push_back(flag("header"));
      identity = std::to_string(start.body.size());
    } else {
      const Layout layout = decide_layout(sample_, options);
      confirm_first_row(layout, options, nullptr);
      outcome = layout.matrix ? try_matrix(layout, options) : try_edges(layout, options);
      identity = fmt::format("{} {} {} {} {}", layout.body.size(), layout.source, layout.target,
                             layout.weight, outcome);
    }
    if (seen_.insert(identity).second) list += say("\n  {}\n      {}", advice, outcome);
  }

  const Sample& sample_;
  const ReadOptions& options_;
  std::set<std::string> seen_;
  std::size_t trials_ = 0;
};

std::string first_rows(SampleRows rows) {
  constexpr std::size_t kRows = 4;
  constexpr std::size_t kCells = 8;
  std::string text;
  for (const SampleRow& row : rows.first(std::min(rows.size(), kRows))) {
    for (std::size_t i = 0; i < std::min(row.cells.size(), kCells); ++i)
      text.append("  ").append(shown(row[i]));
    text += row.cells.size() > kCells ? "  ...\n" : "\n";
  }
  return text;
}

}  // namespace

void ask(const Sample& sample, const ReadOptions& options, const Doubt& doubt) {
  Readings readings(sample, options);
  readings.follow({}, doubt.answers);
  if (readings.list.empty()) throw readings.fault.value_or(doubt);
  refuse(doubt.line(), "{}. The table starts\n{}Add the options for the reading that you mean:{}",
         doubt.message(), first_rows(sample.rows), readings.list);
}

}  // namespace cutset::io
