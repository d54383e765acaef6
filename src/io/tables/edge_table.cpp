// Edge lists and tables of edges, with any delimiter.

#include <algorithm>

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "io/nodes/numbering.hpp"
#include "io/nodes/sides.hpp"
#include "io/tables/edge_parser.hpp"
#include "io/tables/first_row.hpp"
#include "io/tables/matrix_table.hpp"

namespace cutset::io {
namespace {

// Moves the input to the first edge. Returns the header's line, unless an edge could look like it.
std::string skip_to_edges(Input& input, const Sample& sample, const TableStart& start,
                          const EdgeLayout& layout) {
  if (!start.header || start.header->end == 0) {
    input.skip(start.titles > 0 ? sample.rows[start.titles - 1].end : 0);
    return start.header ? sample.comments.back() : "";
  }
  const SampleRow& header = *start.header;
  const std::string line(trimmed(input.head().substr(header.begin, header.end - header.begin)));
  input.skip(header.end);
  const auto is_number = [](const std::string& cell) { return is_plain_integer(cell); };
  const bool like_edge = layout.source == 0 && layout.target == 1 &&
                         std::all_of(header.cells.begin(), header.cells.end(), is_number);
  return like_edge ? "" : line;
}

Records parse_edges(const Reading& reading, const Sample& sample, const EdgeLayout& layout,
                    const std::string& header, NamePool& pool, Tally& tally) {
  PerWorker<EdgeParser> parsers(reading.context);
  const auto parser = [&](int worker) -> EdgeParser& {
    return parsers.get(worker, reading, sample, layout, header);
  };
  RecordStore store;
  reading.input.for_chunks(
      [&](const TextChunk& chunk, int worker) {
        store.put(chunk.index, parser(worker).parse(chunk, pool));
      },
      [&](std::string_view text) { return whole_rows(text, sample.delimiter); });
  for (int worker = 0; worker < reading.context.threads(); ++worker)
    tally.add(parser(worker).tally());
  if (layout.dictionary && layout.weight != kNoColumn) reading.require_weight(tally.weight_key);
  if (tally.marked_names && tally.comment_like_row != kNoLine)
    refuse(tally.comment_like_row,
           "this may be a comment or an edge, as other names start with # or %; put quotes "
           "around a name, or a space after the mark of a comment");
  return store.finish();
}

void note_what_is_skipped(const Sample& sample, const TableStart& start, const Tally& tally,
                          EdgeLayout& layout) {
  if (start.titles > 0)
    layout.notes.push_back(fmt::format("Skipped as a title: {}.", counted(start.titles, "row")));
  if (tally.late_column)
    layout.notes.push_back(fmt::format(
        "Not used: what follows column {}, which is empty in the first rows.", layout.filled));
  const bool from_the_top = start.titles == 0 && (!start.header || start.header->end == 0);
  if (tally.comment_like_row != kNoLine ||
      tally.comments > (from_the_top ? sample.comments.size() : 0))
    layout.notes.push_back(fmt::format("Skipped as comments: {} starting with # or %.",
                                       counted(tally.comments, "line")));
}

GraphData read_edges(const Reading& reading, const Sample& sample) {
  const TableStart start = find_start(sample, reading.options);
  EdgeLayout layout = find_layout(sample, start, reading.options);
  const std::string header = skip_to_edges(reading.input, sample, start, layout);
  auto pool = std::make_unique<NamePool>();
  Tally tally;
  Records records = parse_edges(reading, sample, layout, header, *pool, tally);
  note_what_is_skipped(sample, start, tally, layout);

  const bool guessed = !start.header && !reading.options.header;
  if (guessed) check_for_counts(start.body, records);
  Numberer numberer(records, std::move(pool), reading.context);
  GraphData data{.notes = std::move(layout.notes), .unread = std::move(layout.unread)};
  if (layout.two_mode || reading.options.two_mode) {
    Sides sides{.always_prefixed = layout.two_mode};
    if (start.header && !layout.two_mode)
      sides = {std::string((*start.header)[layout.source]),
               std::string((*start.header)[layout.target])};
    const NodeId nodes =
        split_sides(data, numberer.finish(records), records, sides, reading.context);
    return reading.finish(std::move(data), nodes, std::move(records),
                          tally.directions.listing(layout.listing));
  }
  assemble(
      data, [&](Records& kept) { return numberer.finish(kept); }, std::move(records),
      tally.directions.listing(layout.listing), reading.build_options(), reading.context);
  if (guessed) check_for_header(start.body, layout.source, layout.target, data.adjacency);
  return data;
}

}  // namespace

GraphData read_table(const Reading& reading) {
  const ReadOptions& options = reading.options;
  const Sample sample = sample_table(reading.input, [&](const SampleRow& row) {
    return options.header != false && is_edge_header(row, options);
  });
  if (sample.rows.empty()) {
    // Either there is nothing, or no row's quotes are right, which the reader will say.
    Cells cells;
    for (TextChunk chunk; reading.input.next(chunk);)
      for (RowReader reader(chunk.text, chunk.first_line, sample.delimiter); !reader.done();)
        if (!reader.skip_comment(false)) reader.read(cells);
    refuse(0, "the file has no edges");
  }
  const bool matrix = options.format == Format::kMatrix;
  const bool may_be_matrix = !sample.declared && options.source.empty() && options.target.empty() &&
                             options.weight.empty();
  if (may_be_matrix && options.header != true && is_bare_matrix(sample))
    return read_matrix_table(reading, sample, {});
  const auto header = (matrix || may_be_matrix) && options.header != false
                          ? find_matrix_header(sample)
                          : std::nullopt;
  return matrix || header ? read_matrix_table(reading, sample, header)
                          : read_edges(reading, sample);
}

}  // namespace cutset::io
