#include "io/tables/edge_layout.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "io/tables/edge_ends.hpp"
#include "io/tables/matrix_table.hpp"

namespace cutset::io {
namespace {

// The keys of networkx's {'weight': 2, 'since': 1990}, in the order of first appearance.
std::vector<std::string> dictionary_keys(SampleRows rows, std::size_t column) {
  std::vector<std::string> keys;
  for (const SampleRow& row : rows) {
    const std::string_view text = row[column];
    for (std::size_t end = text.find("':", 1); end != text.npos; end = text.find("':", end + 1)) {
      const std::size_t start = text.rfind('\'', end - 1) + 1;
      const std::string_view key = text.substr(start, end - start);
      if (std::find(keys.begin(), keys.end(), key) == keys.end()) keys.emplace_back(key);
    }
  }
  return keys;
}

class LayoutFinder {
 public:
  LayoutFinder(const Sample& sample, const TableStart& start, const ReadOptions& options)
      : sample_(sample),
        options_(options),
        header_(start.header),
        body_(start.body),
        line_(header_ ? header_->line : body_[0].line) {}

  EdgeLayout find() {
    if (!header_) check_brackets(body_);
    read_banner();
    find_columns();
    find_ends();
    find_weight();
    if (header_ && layout_.source != layout_.target) find_type();
    if (layout_.weight != kNoColumn &&
        (layout_.weight == layout_.source || layout_.weight == layout_.target))
      refuse(line_, "{} cannot hold both nodes and weights", name(layout_.weight));
    if (ignores_weights(options_)) layout_.weight = kNoColumn;
    layout_.numbers = {sample_.delimiter, options_.decimal};
    for (const SampleRow& row : body_) layout_.numbers.observe(row[layout_.weight]);
    describe();
    note_decimal_names();
    return std::move(layout_);
  }

 private:
  void read_banner() {
    for (const std::string& comment : sample_.comments) {
      const std::string text = lowercase(std::string_view(comment).substr(1));
      const std::vector<std::string_view> words = split_words(text);
      if (words.empty()) continue;
      if (&comment == sample_.comments.data() && comment[0] == '%' &&
          is_one_of(words[0], "sym asym bip")) {
        konect_ = true;
        layout_.two_mode = words[0] == "bip";
        if (words[0] == "asym") layout_.listing = Listing::kArcs;
      } else if (words.size() > 1 && words[0] == "directed" && words[1].starts_with("graph")) {
        layout_.listing = Listing::kArcs;
      }
    }
  }

  // R's write.table gives them no place in the header. They count from 1, or else have quotes.
  [[nodiscard]] bool has_row_names_of_r() const {
    const auto is_wider = [&](const SampleRow& row) {
      return row.cells.size() == header_->width + 1;
    };
    if (!header_ || !all_rows(body_, is_wider)) return false;
    if (header_->quoted && is_distinct(body_, 0) && all_rows(body_, [](const SampleRow& row) {
          return row.quoted && is_plain_integer(row[0]);
        }))
      return true;
    return counts_up(body_, 0) && body_[0][0] == "1" &&
           is_numeric(body_, 1) == is_numeric(body_, 2) &&
           (sample_.delimiter != ',' || !is_numeric(body_, 1));
  }

  // Lists the columns that hold something other than row numbers.
  void find_columns() {
    if (has_row_names_of_r()) {
      header_->cells.insert(header_->cells.begin(), "");
      ++header_->width;
    }
    layout_.width = header_ ? header_->width : usual_width(body_);
    for (std::size_t column = 0; column < layout_.width; ++column)
      if ((header_ && !(*header_)[column].empty()) ||
          std::any_of(body_.begin(), body_.end(),
                      [&](const SampleRow& row) { return !row[column].empty(); }))
        columns_.push_back(column);
    if (columns_.size() < 2)
      refuse(line_,
             "an edge takes two columns, with commas, semicolons, tabs or spaces between; for "
             "another format use --format");
    layout_.filled = columns_.back() + 1;
    if (columns_.size() > 2 && options_.source.empty() && starts_with_row_numbers())
      columns_.erase(columns_.begin());
    // R's V1, V2, V3 and the 0, 1, 2 of pandas say no more than no header does.
    named_ = header_ && !std::all_of(columns_.begin(), columns_.end(), [&](std::size_t column) {
               const std::string key = column_key((*header_)[column]);
               return is_one_of(key.substr(0, key.find_last_not_of("0123456789") + 1),
                                "v x col column field") ||
                      is_plain_integer(key);
             });
  }

  [[nodiscard]] bool starts_with_row_numbers() const {
    const std::size_t first = columns_[0];
    if (header_) {
      const std::string key = column_key((*header_)[first]);
      if (key.empty() || key == "unnamed0") return true;
      if (!counts_up(body_, first) || !is_one_of(key, kRowNumberKeys)) return false;
      check_not_a_tree(*header_, body_, columns_);
      return true;
    }
    if (!counts_up(body_, first) || body_[0][first].size() > 1 || body_[0][first][0] > '1')
      return false;
    if (!is_numeric(body_, columns_[1]) && !is_numeric(body_, columns_[2]))
      return overlap(body_, columns_[1], columns_[2]) > 0 || body_.size() >= kRowsToTell;
    const auto has_two_more_ends = [&](const SampleRow& row) {
      return is_plain_integer(row[columns_[2]]);
    };
    if (body_.size() >= kRowsToTell && sample_.delimiter != kSpaces &&
        !counts_up(body_, columns_[1]) && all_rows(body_, has_two_more_ends) &&
        overlap(body_, columns_[1], columns_[2]) > 0)
      refuse(line_,
             "column {} may be row numbers or nodes; name the columns with --source and --target",
             first + 1);
    return false;
  }

  [[nodiscard]] std::size_t chosen(std::string_view option, const std::string& choice) const {
    return chosen_column(header_ ? &*header_ : nullptr, layout_.width, option, choice);
  }

  void find_ends() {
    std::optional<std::pair<std::size_t, std::size_t>> ends;
    if (header_) ends = usual_ends(*header_);
    const bool both_given = !options_.source.empty() && !options_.target.empty();
    if (header_ && !ends && !both_given && cytoscape_column(*header_) != kNoColumn) {
      layout_.source = layout_.target = cytoscape_column(*header_);
      return;
    }
    if (header_ && !ends) {
      ends = paired_ends(*header_);
      if (ends && !both_given) check_no_earlier_end(*header_, body_, columns_, *ends);
    }
    if (!ends && !both_given)
      ends = leading_ends(named_ ? &*header_ : nullptr, body_, columns_, line_);
    layout_.source = options_.source.empty() ? ends->first : chosen("source", options_.source);
    layout_.target = options_.target.empty() ? ends->second : chosen("target", options_.target);
    if (layout_.source == layout_.target)
      refuse(line_, "{} cannot hold both ends of the edges; give both --source and --target",
             name(layout_.source));
    if (!both_given) {
      require_one_of_its_name(layout_.source, "--source");
      require_one_of_its_name(layout_.target, "--target");
    }
  }

  void require_one_of_its_name(std::size_t column, std::string_view option) const {
    if (!header_ || (*header_)[column].empty()) return;
    const std::string key = column_key((*header_)[column]);
    const auto has_key = [&](std::string_view cell) { return column_key(cell) == key; };
    // Both ends may have one name, as in "gene,gene".
    const bool both_ends = layout_.source != layout_.target &&
                           has_key((*header_)[layout_.source]) &&
                           has_key((*header_)[layout_.target]);
    if (std::count_if(header_->cells.begin(), header_->cells.end(), has_key) > (both_ends ? 2 : 1))
      refuse(line_, "two columns are called {}; give the number of the right one with {}",
             name(column), option);
  }

  void find_weight() {
    std::erase(columns_, layout_.source);
    std::erase(columns_, layout_.target);
    if (sample_.delimiter == kSpaces && layout_.width == 3 && !header_ &&
        body_[0][2].starts_with('{')) {
      layout_.dictionary = true;
      layout_.weight = 2;
    } else if (!options_.weight.empty()) {
      layout_.weight = chosen("weight", options_.weight);
    } else if (ignores_weights(options_)) {
      return;
    } else if (konect_) {
      layout_.width = std::max<std::size_t>(layout_.width, 4);
      if (!columns_.empty()) layout_.weight = columns_[0];
    } else if (named_) {
      SampleRow without_units = *header_;  // As in "Weight (kg)".
      for (std::string& cell : without_units.cells)
        cell.resize(std::min(cell.size(), cell.find_first_of("([")));
      layout_.weight = find_column(*header_, kWeightKeys);
      if (layout_.weight == kNoColumn) layout_.weight = find_column(without_units, kWeightKeys);
      if (layout_.weight != kNoColumn) require_one_of_its_name(layout_.weight, "--weight");
    } else if (!columns_.empty() && is_numeric(body_, columns_[0])) {
      layout_.weight = columns_[0];
      check_unnamed_weight();
    }
  }

  void check_unnamed_weight() const {
    if (is_square_with_zero_diagonal(sample_))
      refuse(line_, "this may be a matrix or a list of edges; use --format matrix, or --weight {}",
             layout_.weight + 1);
    if (holds_times_or_ids(body_, layout_.weight))
      refuse(line_,
             "{} looks like times or ids rather than weights; use --unweighted to ignore it, or "
             "--weight {} to take it all the same",
             name(layout_.weight), layout_.weight + 1);
    for (const std::size_t other : std::span(columns_).subspan(1))
      if (is_numeric(body_, other) && !holds_times_or_ids(body_, other))
        refuse(line_,
               "several columns could be the weight; choose with --weight {} or the like, or use "
               "--unweighted. For an adjacency matrix, use --format matrix",
               layout_.weight + 1);
  }

  void find_type() {
    const std::size_t column = find_column(*header_, "type");
    const auto is_direction = [&](const SampleRow& row) {
      return is_one_of(lowercase(row[column]), "directed undirected mutual");
    };
    if (std::any_of(body_.begin(), body_.end(), is_direction) &&
        std::find(columns_.begin(), columns_.end(), column) != columns_.end())
      layout_.type = column;
  }

  [[nodiscard]] std::string name(std::size_t column) const {
    return header_ && !(*header_)[column].empty() ? shown((*header_)[column])
                                                  : fmt::format("column {}", column + 1);
  }

  // A later row than those of the sample may be the first with a weight.
  std::string describe_keys() {
    const std::string wanted = options_.weight.empty() ? "weight" : options_.weight;
    std::vector<std::string> keys = dictionary_keys(body_, layout_.weight);
    const bool found = std::erase_if(keys, [&](const std::string& key) {
                         return lowercase(key) == lowercase(wanted);
                       }) > 0;
    std::string text;
    if (found || !sample_.whole) text = ", with weights from any key " + shown(wanted);
    if (keys.empty()) return text;
    layout_.unread.push_back("the edges' " + shown(keys));
    return text + ". Not used: " + shown(keys) +
           (found ? "" : "; --weight takes the weights from a key");
  }

  // pandas writes integers as 2.0 in a column that once had a gap.
  void note_decimal_names() {
    std::string_view decimal;
    bool integers = false;
    for (const SampleRow& row : body_) {
      for (const std::string_view cell : {row[layout_.source], row[layout_.target]}) {
        integers |= is_plain_integer(cell);
        if (decimal.empty() && cell.ends_with(".0") &&
            is_plain_integer(cell.substr(0, cell.size() - 2)))
          decimal = cell;
      }
    }
    if (integers && !decimal.empty())
      layout_.notes.push_back(fmt::format("Names are text, so {} is not the same node as {}.",
                                          shown(decimal),
                                          shown(decimal.substr(0, decimal.size() - 2))));
  }

  void describe() {
    std::string note = fmt::format(
        "{} {} {}", header_ ? "Edges join" : "The table has no header; edges join",
        layout_.source == layout_.target ? "the two nodes in" : name(layout_.source) + " and",
        name(layout_.target));
    if (layout_.weight != kNoColumn)
      note += layout_.dictionary ? describe_keys() : ", with weights from " + name(layout_.weight);
    std::erase(columns_, layout_.weight);
    std::erase(columns_, layout_.type);
    constexpr std::size_t kMostListed = 8;
    for (std::size_t i = 0; i < std::min(columns_.size(), kMostListed); ++i) {
      note += (i == 0 ? ". Not used: " : ", ") + name(columns_[i]);
      layout_.unread.push_back(name(columns_[i]) + " of the table");
    }
    if (columns_.size() > kMostListed) {
      layout_.unread.push_back(counted(columns_.size() - kMostListed, "more column"));
      note += ", " + layout_.unread.back();
    }
    const auto could_be_weight = [&](std::size_t column) { return is_numeric(body_, column); };
    if (layout_.weight == kNoColumn && !options_.unweighted &&
        std::any_of(columns_.begin(), columns_.end(), could_be_weight))
      note += "; --weight takes the weights from a column";
    layout_.notes.push_back(note + '.');
  }

  const Sample& sample_;
  const ReadOptions& options_;
  std::optional<SampleRow> header_;
  SampleRows body_;
  std::uint64_t line_;
  std::vector<std::size_t> columns_;  // Those whose meaning is still open.
  bool named_ = false;
  bool konect_ = false;
  EdgeLayout layout_;
};

}  // namespace

EdgeLayout find_layout(const Sample& sample, const TableStart& start, const ReadOptions& options) {
  return LayoutFinder(sample, start, options).find();
}

}  // namespace cutset::io
