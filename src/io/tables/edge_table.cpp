// Edge lists and tables of edges, with any delimiter.

#include <algorithm>

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "io/nodes/numbering.hpp"
#include "io/nodes/sides.hpp"
#include "io/tables/edge_parser.hpp"
#include "io/tables/matrix_table.hpp"
#include "io/tables/question.hpp"

namespace cutset::io {
namespace {

// Moves the input to the first edge. Returns the header's line, unless an edge could look like it.
std::string skip_to_edges(Input& input, const Layout& layout) {
  if (!layout.has_header() || layout.header.end == 0) {
    input.skip(layout.titles > 0 ? layout.sample.rows[layout.titles - 1].end : 0);
    return layout.has_header() ? layout.sample.comments.back() : "";
  }
  const SampleRow& header = layout.header;
  const std::string line(trimmed(input.head().substr(header.begin, header.end - header.begin)));
  input.skip(header.end);
  const auto is_number = [](const std::string& cell) { return is_plain_integer(cell); };
  const bool like_edge = layout.source == 0 && layout.target == 1 &&
                         std::all_of(header.cells.begin(), header.cells.end(), is_number);
  return like_edge ? "" : line;
}

Records parse_edges(const Reading& reading, const Layout& layout, const std::string& header,
                    NamePool& pool, Tally& tally) {
  PerWorker<EdgeParser> parsers(reading.context);
  const auto parser = [&](int worker) -> EdgeParser& {
    return parsers.get(worker, reading, layout, header);
  };
  RecordStore store;
  reading.input.for_chunks(
      [&](const TextChunk& chunk, int worker) {
        store.put(chunk.index, parser(worker).parse(chunk, pool));
      },
      [&](std::string_view text) { return whole_rows(text, layout.sample.delimiter); });
  for (int worker = 0; worker < reading.context.threads(); ++worker)
    tally.add(parser(worker).tally());
  if (layout.sample.has_dictionaries() && layout.weight != kNoColumn)
    reading.require_weight(tally.weight_key);
  if (tally.marked_names && tally.comment_like_row != kNoLine)
    refuse(tally.comment_like_row,
           "this may be a comment or an edge, as other names start with # or %; put quotes "
           "around a name, or a space after the mark of a comment");
  return store.finish();
}

void note_what_is_skipped(const Layout& layout, const Tally& tally, Notes& notes) {
  if (layout.titles > 0)
    notes.push_back(say("Skipped as a title: {}.", counted(layout.titles, "row")));
  if (tally.endless > 0)
    notes.push_back(say("Skipped for having neither end: {}.", counted(tally.endless, "row")));
  std::size_t filled = layout.has_header() ? layout.header.cells.size() : 0;
  for (const SampleRow& row : layout.body) filled = std::max(filled, row.cells.size());
  if (tally.widest > std::min(filled, layout.width))
    notes.push_back(
        say("Not used: what follows column {} in some rows.", std::min(filled, layout.width)));
  const bool from_the_top = layout.titles == 0 && (!layout.has_header() || layout.header.end == 0);
  if (tally.comment_like_row != kNoLine ||
      tally.comments > (from_the_top ? layout.sample.comments.size() : 0))
    notes.push_back(
        say("Skipped as comments: {} starting with # or %.", counted(tally.comments, "line")));
}

void check_brackets(SampleRows rows) {
  const auto is_cut = [](const SampleRow& row) {
    return !row.quoted && row.width > 1 && row[0].find_first_of("([") == 0 &&
           row[0].find_first_of(")]") == std::string::npos;
  };
  if (all_rows(rows, is_cut))
    refuse(rows[0].line,
           "the column ends inside brackets, at {}; put quotes around a name such as \"(0, 1)\", "
           "and no brackets around an edge",
           shown(rows[0][0]));
}

GraphData read_edges(const Reading& reading, const Layout& layout) {
  const std::string header = skip_to_edges(reading.input, layout);
  auto pool = std::make_unique<NamePool>();
  Tally tally;
  Records records = parse_edges(reading, layout, header, *pool, tally);
  confirm_first_row(layout, reading.options, &records);
  GraphData data;
  describe_columns(layout, reading.options, data);
  note_what_is_skipped(layout, tally, data.notes);

  Numberer numberer(records, std::move(pool), reading.context);
  if (const bool konect_sides = layout.konect == "bip"; konect_sides || reading.options.two_mode) {
    Sides sides{.always_prefixed = konect_sides};
    if (layout.has_header() && !konect_sides)
      sides = {std::string(layout.header[layout.source]),
               std::string(layout.header[layout.target])};
    const NodeId nodes =
        split_sides(data, numberer.finish(records), records, sides, reading.context);
    return reading.finish(std::move(data), nodes, std::move(records),
                          tally.directions.listing(layout.listing));
  }
  assemble(
      data, [&](Records& kept) { return numberer.finish(kept); }, std::move(records),
      tally.directions.listing(layout.listing), reading.build_options(), reading.context);
  return data;
}

}  // namespace

GraphData read_table(const Reading& reading) {
  const ReadOptions& options = reading.options;
  reading.skip_lines();
  const Sample sample = sample_table(reading.input, [&](const SampleRow& row) {
    return options.header != false && is_sure_header(row, options);
  });
  if (sample.rows.empty()) {
    // Either there is nothing, or no row's quotes are right, which the reader will say.
    Cells cells;
    for (TextChunk chunk; reading.input.next(chunk);)
      for (RowReader reader(chunk.text, chunk.first_line, sample.delimiter); !reader.done();)
        if (!reader.skip_comment(false)) reader.read(cells);
    refuse(0, "the file has no edges");
  }
  if (!sample.declared) check_brackets(sample.rows);
  try {
    const Layout layout = decide_layout(sample, options);
    return (layout.matrix ? read_matrix_table : read_edges)(reading, layout);
  } catch (const Doubt& doubt) {
    ask(sample, options, doubt);
  }
}

}  // namespace cutset::io
