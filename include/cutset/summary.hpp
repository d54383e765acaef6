#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "cutset/message.hpp"

namespace cutset {

class Graph;
struct Execution;

struct Fact;
using List = std::vector<Fact>;
using Record = std::vector<std::pair<std::string, Fact>>;

/// A list of records with the same keys, which may be millions. It is held by column, in a tenth of
/// the memory.
struct RecordList {
  using Values = std::variant<std::vector<bool>, std::vector<std::int64_t>, std::vector<double>,
                              std::vector<std::string>>;
  std::vector<std::pair<std::string, Values>> columns;  ///< All of one length.
};

/// A JSON value in the library's own types.
struct Fact {
  std::variant<bool, std::int64_t, double, std::string, List, Record, RecordList> value;

  // Implicit, so that records read like the JSON that they become.
  Fact(bool flag) : value(flag) {}
  template <std::integral T>
  Fact(T number) : value(static_cast<std::int64_t>(number)) {}
  Fact(double number) : value(number) {}
  Fact(const char* text) : value(std::string(text)) {}
  Fact(std::string_view text) : value(std::string(text)) {}
  Fact(std::string text) : value(std::move(text)) {}
  Fact(const Message& text) : value(std::string(text)) {}
  Fact(List list) : value(std::move(list)) {}
  Fact(Record record) : value(std::move(record)) {}
  Fact(RecordList records) : value(std::move(records)) {}
  template <class T>
  Fact(const std::vector<T>& items) : value(List(items.begin(), items.end())) {}
};

/// A result explained: once for programs (`facts`) and once for people (the rest). Each job has a
/// `summarize(graph, result)`; the command line, Python and the report all show that.
struct Summary {
  struct Figure {
    std::string name;
    std::string value;
    std::string meaning;
  };
  struct Table {
    std::vector<std::string> header;
    std::vector<std::vector<std::string>> rows;
    Message note;              ///< Shown below it.
    bool lists_parts = false;  ///< The report then shows its own, fuller list instead.
  };

  Record facts;
  std::string headline;
  std::vector<Figure> figures;
  std::vector<Table> tables;
  Notes notes;
};

/// For callers that hold any result: only some summaries have work for threads.
template <class Result>
[[nodiscard]] Summary summarize(const Graph& graph, const Result& result,
                                const Execution& /*execution*/) {
  return summarize(graph, result);
}

/// The same summary, with its options as another front end writes them.
[[nodiscard]] Summary spelled(Summary summary, const Spelling& spelling);
/// Aligned plain text. Control characters in names are shown as spaces.
[[nodiscard]] std::string to_text(const Summary& summary);
/// One line of JSON with numbers in full; a number that is not finite becomes null.
[[nodiscard]] std::string to_json(const Record& facts);
/// The same in pieces, so that the whole text is never in memory.
void write_json(const Record& facts, const std::function<void(std::string_view)>& write);

}  // namespace cutset
