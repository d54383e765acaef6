#include "io/text/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "graph/rows.hpp"
#include "io/text/destination.hpp"
#include "io/text/relay.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {

std::string_view without_compression(std::string_view path) {
  if (const Compression* const compression = compression_of_path(path))
    path.remove_suffix(compression->extension.size());
  return path;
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

Output::Output(const std::string& path, const Context& context) : context_(context), name_(path) {
  open_file();
  const Compression* const compression = compression_of_path(path);
  if (compression == nullptr) return;
  if (compression->compressor != nullptr) {
    compressor_ = compression->compressor();
  } else {
    gzip_.emplace();
    put(GzipStream::kHeader);
  }
}

void Output::open_file() {
  struct stat old{};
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

void Output::compress(Piece& piece) const {
  if (gzip_) piece.compressed.compress(piece.text.view());
}

void Output::put(const Piece& piece) {
  if (compressor_) return put_compressed(piece.text.view(), false);
  put(gzip_ ? gzip_->add(piece.compressed) : piece.text.view());
}

void Output::put_compressed(std::string_view text, bool last) {
  constexpr std::size_t kStepBytes = 128 << 10;
  compressed_.resize(kStepBytes);
  for (auto state = Codec::State::kGoing; last ? state != Codec::State::kEnded : !text.empty();) {
    context_.check_cancelled();
    std::string_view step = text.substr(0, kStepBytes);
    const std::size_t offered = step.size();
    std::span<char> room = compressed_;
    state = compressor_->step(step, room, last);
    if (state == Codec::State::kDamaged) fail(EIO);
    text.remove_prefix(offered - step.size());
    put(std::string_view(compressed_.data(), room.data()));
  }
}

void Output::put(std::string_view bytes) {
  while (!bytes.empty()) {
    context_.check_cancelled();
    const ssize_t size = ::write(file_.descriptor, bytes.data(), bytes.size());
    if (size < 0 && errno != EINTR) fail(errno);
    if (size > 0) bytes.remove_prefix(size);
  }
}

void Output::write_runs(std::size_t runs, FunctionRef<NodeId(std::size_t)> first_of,
                        FunctionRef<void(NodeId, Text&)> format) {
  // One thread at a time writes, and a few can keep it busy. A compressor that works in turn needs
  // only one other, and has tables that should not move to another core too often.
  constexpr std::size_t kMostForPlainText = 32;
  const std::size_t runs_a_piece = compressor_ ? 32 : 1;
  const std::size_t count = chunk_count(runs, runs_a_piece);
  const std::size_t workers = gzip_ ? count : std::min(count, compressor_ ? 2 : kMostForPlainText);
  PerWorker<Piece> pieces(context_);
  Relay relay;
  Relay::Gate writing;
  relay.run(context_, workers, [&](std::size_t index, int worker) {
    if (index >= count) return false;
    context_.report("writing", static_cast<double>(index) / static_cast<double>(count));
    Piece& piece = pieces.get(worker);
    piece.text.clear();
    const NodeId end = first_of((index + 1) * runs_a_piece);
    for (NodeId u = first_of(index * runs_a_piece); u < end; ++u) format(u, piece.text);
    compress(piece);
    relay.in_turn(writing, index, [&] { put(piece); });
    return true;
  });
}

void Output::write_nodes(NodeId nodes, std::uint64_t items,
                         FunctionRef<void(NodeId, Text&)> format) {
  const std::size_t grain = kRowGrain / (items / (nodes + 1) + 1) + 1;
  const auto first_of = [&](std::size_t run) { return std::min<std::size_t>(run * grain, nodes); };
  write_runs(chunk_count(nodes, grain), first_of, format);
}

void Output::write_rows(std::span<const EdgeId> offsets, FunctionRef<void(NodeId, Text&)> format) {
  const auto first_of = [&](std::size_t run) { return row_chunk(offsets, run).begin; };
  write_runs(chunk_count(row_items(offsets), kRowGrain), first_of, format);
}

void Output::commit() {
  context_.check_cancelled();
  if (gzip_) put(gzip_->trailer());
  if (compressor_) put_compressed({}, true);
  // Else a crash could leave the new name on an empty file. Some file systems cannot sync.
  if (!file_.path.empty() && fsync(file_.descriptor) != 0 && errno != EINVAL && errno != ENOTSUP)
    fail(errno);
  if (close(std::exchange(file_.descriptor, -1)) != 0) fail(errno);
  if (!file_.path.empty() && rename(file_.path.c_str(), target_.c_str()) != 0) fail(errno);
  file_.path.clear();
}

void Output::fail(int error) const {
  if (error == ENOMEM) throw std::bad_alloc();
  throw FileError(fmt::format("cannot write {}: {}", name_, std::strerror(error)));
}

}  // namespace cutset::io
