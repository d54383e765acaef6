#include "io/text/bytes.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/process.hpp"
#include "base/require.hpp"
#include "graph/records.hpp"
#include "io/text/codec.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kBlockBytes = 64 << 10;

template <class ReadSome>
std::size_t fill(std::span<char> buffer, const ReadSome& read_some) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const std::size_t size = read_some(filled, buffer.subspan(filled));
    if (size == 0) break;
    filled += size;
  }
  return filled;
}

std::size_t take(std::string_view& bytes, std::span<char> buffer) {
  const std::size_t size = bytes.copy(buffer.data(), buffer.size());
  bytes.remove_prefix(size);
  return size;
}

class File {
 public:
  explicit File(const std::string& path)
      : name_(path == "-" ? "standard input" : path),
        descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail(std::strerror(errno));
    struct stat status{};
    if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
    start_ = lseek(descriptor_, 0, SEEK_CUR);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(descriptor_); }

  std::size_t read(std::span<char> buffer) {
    if (ended_) return 0;  // A terminal would wait for more.
    const std::size_t size = checked(::read(descriptor_, buffer.data(), buffer.size()));
    ended_ = size == 0;
    consumed_ += size;
    return size;
  }

  [[nodiscard]] bool is_regular() const { return size_ > 0 && start_ >= 0; }
  [[nodiscard]] std::size_t read_at(std::uint64_t position, std::span<char> buffer) const {
    return checked(
        pread(descriptor_, buffer.data(), buffer.size(), start_ + static_cast<off_t>(position)));
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t consumed() const { return consumed_; }
  [[nodiscard]] double share(std::uint64_t bytes) const {
    return size_ > 0 ? static_cast<double>(bytes) / static_cast<double>(size_) : 0;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw FileError(fmt::format("cannot read {}: {}", name_, cause));
  }

 private:
  [[nodiscard]] std::size_t checked(ssize_t size) const {
    if (size < 0) fail(std::strerror(errno));
    return size;
  }

  std::string name_;
  int descriptor_;
  off_t start_ = 0;
  off_t size_ = 0;
  std::uint64_t consumed_ = 0;
  bool ended_ = false;
};

}  // namespace

// Passes on a file that is not compressed. One that is must be whole members up to its last byte,
// since anything else after a member may be the next one, damaged.
class ByteSource::Decompressor {
 public:
  explicit Decompressor(const std::string& path) : file_(path) {
    const auto read_some = [&](std::size_t, std::span<char> rest) { return file_.read(rest); };
    unread_ = {block_.data(), fill(std::span(block_).first(kMagicBytes), read_some)};
    compression_ = compression_of_bytes(unread_);
  }

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] bool is_plain_file() const { return compression_ == nullptr && file_.is_regular(); }

  std::size_t read(std::span<char> buffer) {
    if (compression_ != nullptr)
      return decompress(buffer.first(std::min(buffer.size(), kMostBytes)));
    return unread_.empty() ? file_.read(buffer) : take(unread_, buffer);
  }

 private:
  static constexpr std::size_t kMostBytes = 1 << 30;

  bool has_input() {
    if (unread_.empty()) unread_ = {block_.data(), file_.read(block_)};
    return !unread_.empty();
  }

  bool start_member() {
    while (compression_->padded && has_input() && unread_[0] == '\0') unread_.remove_prefix(1);
    if (has_input()) member_ = compression_->decompressor();
    return member_ != nullptr;
  }

  std::size_t decompress(std::span<char> buffer) {
    std::span<char> room = buffer;
    while (room.size() == buffer.size() && (member_ || start_member())) {
      const bool starved = !has_input();
      const Codec::State state = member_->step(unread_, room, false);
      if (state == Codec::State::kEnded) {
        member_.reset();
      } else if (state == Codec::State::kWindowTooLarge) {
        file_.fail("its zstd window is over the limit of 128 MiB; decompress it first");
      } else if (state == Codec::State::kDamaged || (starved && room.size() == buffer.size())) {
        file_.fail("the compressed data is damaged or cut short");
      }
    }
    return buffer.size() - room.size();
  }

  File file_;
  Array<char> block_ = Array<char>(kBlockBytes);
  std::string_view unread_;
  const Compression* compression_ = nullptr;
  std::unique_ptr<Codec> member_;
};

class ByteSource::Decoder {
 public:
  Decoder(Decompressor& source, const std::string& encoding)
      : source_(source), encoding_(encoding) {
    // iconv loads a library, and calls the encoding unknown if it cannot.
    if (!has_room_for(std::size_t{2} << 20)) throw std::bad_alloc();
    const auto lock = lock_global_state();  // glibc keeps its converters under a lock of its own.
    converter_ = iconv_open("UTF-8", encoding.c_str());
    require(reinterpret_cast<std::intptr_t>(converter_) != -1,
            "there is no encoding {}; `iconv -l` lists them", shown(encoding));
  }
  ~Decoder() {
    const auto lock = lock_global_state();
    iconv_close(converter_);
  }

  std::size_t read(std::span<char> buffer) {
    while (ready_.empty() && !ended_) decode_block();
    return take(ready_, buffer);
  }

 private:
  void decode_block() {
    const std::size_t added = source_.read(std::span(raw_).subspan(left_));
    ended_ = added + left_ == 0;
    char* in = raw_.data();
    char* out = decoded_.data();
    std::size_t room = decoded_.size();
    left_ += added;
    // No input at all makes iconv give up a letter that it held back for a combining mark.
    const bool stopped = iconv(converter_, ended_ ? nullptr : &in, &left_, &out, &room) == SIZE_MAX;
    ready_ = {decoded_.data(), out};
    line_ += count_lines(ready_);
    if (stopped && (errno == EILSEQ || (errno == EINVAL && added == 0)))
      refuse(line_, "the text is not {}; name its encoding with {}", encoding_, Option{"encoding"});
    std::memmove(raw_.data(), in, left_);
  }

  Decompressor& source_;
  std::string encoding_;
  iconv_t converter_;
  Array<char> raw_ = Array<char>(kBlockBytes);
  Array<char> decoded_ = Array<char>(4 * kBlockBytes);
  std::size_t left_ = 0;  // Of a character that a block cut in two.
  std::string_view ready_;
  std::uint64_t line_ = 1;
  bool ended_ = false;
};

ByteSource::ByteSource(const std::string& path, const std::string& encoding)
    : decompressor_(std::make_unique<Decompressor>(path)),
      decoder_(encoding.empty() ? nullptr : std::make_unique<Decoder>(*decompressor_, encoding)),
      plain_(!decoder_ && decompressor_->is_plain_file()) {}

ByteSource::~ByteSource() = default;

std::size_t ByteSource::read(std::span<char> buffer) {
  const auto read_some = [&](std::size_t /*filled*/, std::span<char> rest) {
    return decoder_ ? decoder_->read(rest) : decompressor_->read(rest);
  };
  const std::size_t size = plain_ ? read_ahead(0, buffer) : fill(buffer, read_some);
  position_ += size;
  return size;
}

std::size_t ByteSource::read_ahead(std::uint64_t skipped, std::span<char> buffer) const {
  return fill(buffer, [&](std::size_t filled, std::span<char> rest) {
    return decompressor_->file().read_at(position_ + skipped + filled, rest);
  });
}

double ByteSource::progress(std::uint64_t skipped) const {
  const File& file = decompressor_->file();
  return file.share(plain_ ? position_ + skipped : file.consumed());
}

std::optional<std::uint64_t> ByteSource::guess_rest() const {
  constexpr std::uint64_t kUsualCompression = 8;
  const File& file = decompressor_->file();
  if (!file.is_regular()) return {};
  return plain_ ? file.size() - std::min(file.size(), position_) : kUsualCompression * file.size();
}

}  // namespace cutset::io
