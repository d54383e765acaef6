#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cutset/summary.hpp"

namespace cutset {
namespace {

using Write = std::function<void(std::string_view)>;

// Writes as it goes. A tree of the library's values would take a kilobyte for each record, and
// needs more memory to be destroyed.
class JsonWriter {
 public:
  explicit JsonWriter(const Write& write) : write_(write) {}

  void add(const Fact& fact) {
    std::visit([this](const auto& value) { add(value); }, fact.value);
  }
  void add(bool flag) { text_ += flag ? "true" : "false"; }
  void add(std::int64_t number) { text_ += fmt::format_int(number).c_str(); }

  void add(double number) {
    const std::string text = std::isfinite(number) ? fmt::to_string(number) : "null";
    text_ += text;
    if (text.find_first_not_of("-0123456789") == std::string::npos) text_ += ".0";
  }

  void add(const std::string& text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::all_of(text.begin(), text.end(), is_plain)) {
      text_.append(1, '"').append(text).append(1, '"');
    } else {
      text_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
  }

  void add(const List& list) {
    add_each('[', list.size(), ']', [&](std::size_t i) { add(list[i]); });
  }

  void add(const Record& record) {
    add_object(record, [&](const Fact& fact) { add(fact); });
  }

  void add(const RecordList& records) {
    const auto& columns = records.columns;
    const auto length = [](const auto& column) { return column.size(); };
    const std::size_t rows = columns.empty() ? 0 : std::visit(length, columns[0].second);
    add_each('[', rows, ']', [&](std::size_t row) {
      add_object(columns, [&](const RecordList::Values& values) {
        std::visit([&](const auto& column) { add(column[row]); }, values);
      });
    });
  }

  void flush() {
    write_(text_);
    text_.clear();
  }

 private:
  static constexpr std::size_t kPiece = std::size_t{64} << 10;

  template <class AddItem>
  void add_each(char open, std::size_t items, char close, const AddItem& add_item) {
    text_ += open;
    for (std::size_t i = 0; i < items; ++i) {
      if (i > 0) text_ += ',';
      add_item(i);
      if (text_.size() >= kPiece) flush();
    }
    text_ += close;
  }

  template <class Fields, class AddValue>
  void add_object(const Fields& fields, const AddValue& add_value) {
    add_each('{', fields.size(), '}', [&](std::size_t i) {
      add(fields[i].first);
      text_ += ':';
      add_value(fields[i].second);
    });
  }

  const Write& write_;
  std::string text_;
};

}  // namespace

void write_json(const Record& facts, const Write& write) {
  JsonWriter writer(write);
  writer.add(facts);
  writer.flush();
}

std::string to_json(const Record& facts) {
  std::string text;
  write_json(facts, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace cutset
