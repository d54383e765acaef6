#include "io/formats/foreign.hpp"

#include <algorithm>
#include <array>

#include "graph/records.hpp"
#include "io/text/numpy_array.hpp"
#include "io/text/strings.hpp"
#include "io/text/zip.hpp"

namespace cutset::io {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  std::array<std::string_view, 4> signatures;  // One of them starts the file.
  std::string_view mark;                       // And this comes soon after.
  std::string_view title;
  Message way;
};

constexpr const char* kSaveSheet =
    "save the sheet as CSV, or in Python run pandas.read_excel(path).to_csv('table.csv', "
    "index=False)";

// The first that fits is taken. Signatures are long enough that no table starts with one.
std::vector<Foreign> foreign_kinds() {
  return {
      {{"PAR1\x15"},
       "",
       "a Parquet file",
       "in Python, run pandas.read_parquet(path).to_csv('table.csv', index=False)"},
      {{"ARROW1\0\0"sv, "FEA1\0\0\0\0"sv},
       "",
       "an Arrow or Feather file",
       "in Python, run pandas.read_feather(path).to_csv('table.csv', index=False)"},
      {{kZipSignature}, "xl/w", "an Excel workbook (XLSX)", kSaveSheet},
      {{kZipSignature}, "opendocument.spreadsheet", "an OpenDocument workbook (ODS)", kSaveSheet},
      {{"\xD0\xCF\x11\xE0"}, "", "an old Excel workbook (XLS) or another Office file", kSaveSheet},
      {{kZipSignature},
       ".npy",
       "an archive of NumPy's (.npz), which is read only as a graph in its own format",
       "for text, pass one of the arrays of numpy.load(path) to numpy.savetxt"},
      {{kZipSignature}, "", "a ZIP archive", "unpack it, or pipe one file in with `unzip -p`"},
      {{kNumpySignature},
       "",
       "a NumPy array (.npy), which is read only as a graph in its own format",
       "for text, run numpy.savetxt('array.txt', numpy.load(path), '%s') in Python"},
      {{"X\n\0\0\0"sv},
       "",
       "an object of R's (.rds)",
       "for a table, run write.csv(readRDS(path), 'table.csv', row.names = FALSE) in R"},
      {{"RDX2\nX\n", "RDX3\nX\n"},
       "",
       "a workspace of R's (.RData)",
       "for a table, run write.csv(get(load(path)), 'table.csv', row.names = FALSE) in R"},
      {{"\x80\2", "\x80\3", "\x80\4", "\x80\5"},
       "",
       "a Python pickle, which cutset never loads",
       "if you trust it, run cutset.convert(pandas.read_pickle(path), 'graph.graphml') in Python"},
      {{"dl n=", "dl nr=", "dl nm=", "dl format="},
       "",
       "UCINET's DL format",
       say("delete the lines down to 'DATA:' or pass over them with {}, and use {} for a full "
           "matrix, "
           "{} for EDGELIST1 or {} for NODELIST1",
           Option{"skip"}, Option{"format", "matrix"}, Option{"format", "edgelist"},
           Option{"format", "adjlist"})},
  };
}

// In lower case, with one space for blanks and commas, and none around an equals sign.
std::string as_keywords(std::string_view head) {
  constexpr std::size_t kEnough = 64;
  std::string text = lowercase(trimmed(head).substr(0, kEnough));
  std::replace(text.begin(), text.end(), ',', ' ');
  std::string keywords;
  for (const std::string_view word : split_words(text))
    keywords.append(keywords.empty() || word.starts_with('=') ? "" : " ").append(word);
  return keywords;
}

}  // namespace

void refuse_if_foreign(std::string_view head) {
  const std::string keywords = as_keywords(head);
  const auto starts_file = [&](std::string_view signature) {
    return !signature.empty() && (head.starts_with(signature) || keywords.starts_with(signature));
  };
  for (const auto& [signatures, mark, title, way] : foreign_kinds())
    if (std::any_of(signatures.begin(), signatures.end(), starts_file) &&
        head.find(mark) != head.npos)
      refuse(0, "this is {}; {}", title, way);
}

}  // namespace cutset::io
