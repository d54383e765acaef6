#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "cutset/graph.hpp"
#include "io/text/codec.hpp"
#include "io/text/gzip.hpp"
#include "io/text/text.hpp"

namespace cutset::io {

/// The extension in lower case, with its dot, and without one that names a compression.
[[nodiscard]] std::string extension_of(std::string_view path);
[[nodiscard]] std::string_view without_compression(std::string_view path);

/// A file that takes its name only in `commit`; until then an older one stays as it is. A device
/// or a pipe is written directly.
class Output {
 public:
  Output(const std::string& path, const Context& context);

  template <class... Items>
  void write(const Items&... items) {
    Piece piece;
    piece.text.add(items...);
    compress(piece);
    put(piece);
  }
  /// Writes what format(node, text) adds for each node, in order, formatting on all threads.
  /// `items` is about how many numbers or names that comes to in all.
  void write_nodes(NodeId nodes, std::uint64_t items, FunctionRef<void(NodeId, Text&)> format);
  /// The same where a node has about as much text as entries in these rows.
  void write_rows(std::span<const EdgeId> offsets, FunctionRef<void(NodeId, Text&)> format);
  void commit();

 private:
  struct Temporary {
    int descriptor = -1;
    std::string path;
    ~Temporary();
  };

  struct Piece {
    Text text;
    GzipPiece compressed;
  };

  void open_file();
  /// Run i of the nodes starts at first_of(i), and has some kRowGrain items.
  void write_runs(std::size_t runs, FunctionRef<NodeId(std::size_t)> first_of,
                  FunctionRef<void(NodeId, Text&)> format);
  void compress(Piece& piece) const;
  void put(const Piece& piece);
  void put_compressed(std::string_view text, bool last);
  void put(std::string_view bytes);
  [[noreturn]] void fail(int error) const;

  const Context& context_;
  std::string name_;
  std::string target_;
  Temporary file_;
  std::optional<GzipStream> gzip_;
  std::unique_ptr<Codec> compressor_;  // For the other compressions.
  Array<char> compressed_;
};

}  // namespace cutset::io
