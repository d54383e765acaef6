#include "cutset/summary.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cutset {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t kLineWidth = 100;

// fmt pads by the columns that a terminal gives a text, which are two for an East Asian character.
std::size_t columns(std::string_view text) {
  const std::size_t field = 2 * text.size();
  return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

// Names come from files, and must not move the cursor or recolour a terminal.
void append_printable(std::string& out, std::string_view text) {
  for (const char byte : text) out += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
}

void append_aligned(std::string& out, const Rows& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns(row[i]));
  }
  for (const auto& row : rows) {
    out += "  ";
    for (std::size_t i = 0; i < row.size(); ++i) {
      append_printable(out, row[i]);
      out.append(widths[i] - columns(row[i]) + 2, ' ');
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
}

void append_paragraph(std::string& out, std::string_view text) {
  while (!text.empty()) {
    std::size_t end = text.size() <= kLineWidth ? text.size() : text.rfind(' ', kLineWidth);
    if (end == std::string_view::npos) end = std::min(text.find(' '), text.size());
    append_printable(out, text.substr(0, end));
    out += '\n';
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

}  // namespace

Summary spelled(Summary summary, const Spelling& spelling) {
  for (Summary::Table& table : summary.tables) table.note = table.note.spelled(spelling);
  for (Message& note : summary.notes) note = note.spelled(spelling);
  return summary;
}

std::string to_text(const Summary& summary) {
  std::string out;
  append_paragraph(out, summary.headline);
  Rows figures;
  for (const auto& [name, value, meaning] : summary.figures)
    figures.push_back({name, value, meaning});
  append_aligned(out, figures);
  for (const Summary::Table& table : summary.tables) {
    Rows rows = table.rows;
    rows.insert(rows.begin(), table.header);
    out += '\n';
    append_aligned(out, rows);
    append_paragraph(out, table.note);
  }
  if (!summary.notes.empty() && !(figures.empty() && summary.tables.empty())) out += '\n';
  for (const std::string& note : summary.notes) append_paragraph(out, note);
  return out;
}

}  // namespace cutset
