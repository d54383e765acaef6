#include "io/text/output.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/parallel.hpp"
#include "io/text/destination.hpp"
#include "io/text/relay.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

struct Compression {
  std::string_view extension;
  int filter;
};
constexpr std::array<Compression, 4> kCompressions{{{".gz", ARCHIVE_FILTER_GZIP},
                                                    {".bz2", ARCHIVE_FILTER_BZIP2},
                                                    {".xz", ARCHIVE_FILTER_XZ},
                                                    {".zst", ARCHIVE_FILTER_ZSTD}}};

Compression compression_of(std::string_view path) {
  for (const Compression& compression : kCompressions)
    if (lowercase(path).ends_with(compression.extension)) return compression;
  return {"", ARCHIVE_FILTER_NONE};
}

}  // namespace

std::string_view without_compression(std::string_view path) {
  return path.substr(0, path.size() - compression_of(path).extension.size());
}

std::string extension_of(std::string_view path) {
  path = without_compression(path);
  const std::size_t dot = path.find_last_of("./");
  return dot == path.npos || path[dot] == '/' ? "" : lowercase(path.substr(dot));
}

Output::Temporary::~Temporary() {
  if (descriptor >= 0) close(descriptor);
  if (!path.empty()) unlink(path.c_str());
}

Output::Output(const std::string& path, const Context& context)
    : context_(context), name_(path), compressor_(nullptr, archive_write_free) {
  open_file();
  const int filter = compression_of(path).filter;
  if (filter == ARCHIVE_FILTER_GZIP) {
    gzip_.emplace();
    put(GzipStream::kHeader);
  } else if (filter != ARCHIVE_FILTER_NONE) {
    start_compression(filter);
  }
}

void Output::open_file() {
  struct stat old {};
  const bool exists = stat(name_.c_str(), &old) == 0;
  // These may lead to a file that the shell has opened, which must not be replaced.
  const bool inherited = name_.starts_with("/dev/std") || name_.starts_with("/dev/fd/");
  if (inherited || (exists && !S_ISREG(old.st_mode))) {
    file_.descriptor = name_ == "/dev/stdout"
                           ? dup(STDOUT_FILENO)
                           : open(name_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file_.descriptor < 0) fail(errno);
    return;
  }
  if (exists && access(name_.c_str(), W_OK) != 0) fail(errno);

  // A link stays a link: the file that it leads to is replaced.
  const std::filesystem::path target = destination_of(name_);
  target_ = target;
  constexpr mode_t kPermissions = 0777;
  const mode_t mode = exists ? old.st_mode & kPermissions : 0666;
  for (int attempt = 0; file_.descriptor < 0; ++attempt) {
    const std::string path = target.parent_path() / fmt::format(".cutset-{}-{}", getpid(), attempt);
    file_.descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file_.descriptor >= 0) {
      file_.path = path;
    } else if (errno != EEXIST) {
      fail(errno);
    }
  }
  if (exists) fchmod(file_.descriptor, mode);
}

void Output::start_compression(int filter) {
  compressor_.reset(archive_write_new());
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive* const stream = compressor_.get();
  if (stream == nullptr || !entry) throw std::bad_alloc();
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_write_add_filter(stream, filter);
  archive_write_set_format_raw(stream);
  archive_write_set_bytes_in_last_block(stream, 1);
  if (archive_write_open_fd(stream, file_.descriptor) != ARCHIVE_OK ||
      archive_write_header(stream, entry.get()) != ARCHIVE_OK)
    fail(archive_errno(stream));
}

void Output::compress(Piece& piece) const {
  if (gzip_) piece.compressed.compress(piece.text.view());
}

void Output::put(const Piece& piece) {
  put(gzip_ ? gzip_->add(piece.compressed) : piece.text.view());
}

void Output::put(std::string_view text) {
  while (!text.empty()) {
    context_.check_cancelled();
    const ssize_t size = compressor_
                             ? archive_write_data(compressor_.get(), text.data(), text.size())
                             : ::write(file_.descriptor, text.data(), text.size());
    if (size < 0 && compressor_) fail(archive_errno(compressor_.get()));
    if (size < 0 && errno != EINTR) fail(errno);
    if (size > 0) text.remove_prefix(size);
  }
}

void Output::write_nodes(NodeId nodes, std::uint64_t items,
                         FunctionRef<void(NodeId, Text&)> format) {
  PerWorker<Piece> pieces(context_);
  const auto make_piece = [&](std::size_t begin, std::size_t end, int worker) {
    context_.report("writing", static_cast<double>(begin) / nodes);
    Piece& piece = pieces.get(worker);
    piece.text.clear();
    for (auto u = static_cast<NodeId>(begin); u < end; ++u) format(u, piece.text);
    compress(piece);
  };
  // A compressor has tables that should not move to another core too often.
  const std::size_t items_a_piece = kLightGrain * (compressor_ ? 16 : 1);
  for_runs(context_, nodes, items_a_piece / (items / (nodes + 1) + 1) + 1, make_piece,
           [&](int worker) { put(pieces.get(worker)); });
}

void Output::commit() {
  context_.check_cancelled();
  if (gzip_) put(gzip_->trailer());
  if (compressor_ && archive_write_close(compressor_.get()) != ARCHIVE_OK)
    fail(archive_errno(compressor_.get()));
  if (close(std::exchange(file_.descriptor, -1)) != 0) fail(errno);
  if (!file_.path.empty() && rename(file_.path.c_str(), target_.c_str()) != 0) fail(errno);
  file_.path.clear();
}

void Output::fail(int error) const {
  if (error == ENOMEM) throw std::bad_alloc();
  throw FileError(fmt::format("cannot write {}: {}", name_, std::strerror(error)));
}

}  // namespace cutset::io
