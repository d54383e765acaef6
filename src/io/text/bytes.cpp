#include "io/text/bytes.hpp"

#include <archive.h>
#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>

#include "base/function_ref.hpp"
#include "base/process.hpp"
#include "base/require.hpp"
#include "graph/records.hpp"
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

}  // namespace

// zlib comes first, since libarchive does not verify gzip's checksum. Each passes on whatever is
// not compressed in a way that it knows.
class ByteSource::Decompressor {
 public:
  explicit Decompressor(const std::string& path) : name_(path == "-" ? "standard input" : path) {
    descriptor_ = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail(std::strerror(errno));
    struct stat status {};
    if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
    start_ = lseek(descriptor_, 0, SEEK_CUR);
    file_.reset(gzdopen(descriptor_, "rb"));
    if (!file_ || !archive_) throw std::bad_alloc();
    gzbuffer(file_.get(), kBlockBytes / 2);  // Reads of twice this size are not copied.

    archive_read_support_filter_bzip2(archive_.get());
    archive_read_support_filter_xz(archive_.get());
    archive_read_support_filter_zstd(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    archive_entry* entry = nullptr;
    checked([&] { return archive_read_open(archive_.get(), this, nullptr, next_block, nullptr); });
    empty_ =
        checked([&] { return archive_read_next_header(archive_.get(), &entry); }) == ARCHIVE_EOF;
  }

  std::size_t read(std::span<char> buffer) {
    if (empty_) return 0;
    return checked([&] { return archive_read_data(archive_.get(), buffer.data(), buffer.size()); });
  }

  [[nodiscard]] bool is_plain_file() const {
    return size_ > 0 && start_ >= 0 && gzdirect(file_.get()) == 1 &&
           archive_filter_code(archive_.get(), 0) == ARCHIVE_FILTER_NONE;
  }

  [[nodiscard]] std::size_t read_at(std::uint64_t position, std::span<char> buffer) const {
    const ssize_t size =
        pread(descriptor_, buffer.data(), buffer.size(), start_ + static_cast<off_t>(position));
    if (size < 0) fail(std::strerror(errno));
    return size;
  }

  [[nodiscard]] std::uint64_t consumed() const { return gzoffset(file_.get()); }
  [[nodiscard]] double share(std::uint64_t bytes) const {
    return size_ > 0 ? static_cast<double>(bytes) / static_cast<double>(size_) : 0;
  }

 private:
  static la_ssize_t next_block(archive* /*unused*/, void* state, const void** block) {
    auto& self = *static_cast<Decompressor*>(state);
    *block = self.block_.data();
    const int size = gzread(self.file_.get(), self.block_.data(), kBlockBytes);
    int error = Z_OK;
    gzerror(self.file_.get(), &error);
    if (error == Z_OK) return size;
    self.system_error_ = error == Z_ERRNO ? errno : 0;
    self.failed_ = true;
    return -1;
  }

  la_ssize_t checked(FunctionRef<la_ssize_t()> call) const {
    errno = 0;
    const la_ssize_t result = call();
    if (!failed_ && result >= 0) return result;
    // Not every decompressor tells a lack of memory from damage, but malloc does.
    if (errno == ENOMEM) throw std::bad_alloc();
    fail(system_error_ != 0 ? std::strerror(system_error_)
                            : "the compressed data is damaged or cut short");
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw FileError(fmt::format("cannot read {}: {}", name_, cause));
  }

  std::string name_;
  int descriptor_ = -1;  // Closed with `file_`.
  off_t start_ = 0;
  off_t size_ = 0;
  bool empty_ = false;
  bool failed_ = false;
  int system_error_ = 0;
  Array<char> block_ = Array<char>(kBlockBytes);
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_{nullptr, gzclose};
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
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
    while (ready_.empty() && decode_block()) {
    }
    const std::size_t size = ready_.copy(buffer.data(), buffer.size());
    ready_.remove_prefix(size);
    return size;
  }

 private:
  bool decode_block() {
    const std::size_t added = source_.read(std::span(raw_).subspan(left_));
    if (added + left_ == 0) return false;
    char* in = raw_.data();
    char* out = decoded_.data();
    std::size_t room = decoded_.size();
    left_ += added;
    const bool stopped = iconv(converter_, &in, &left_, &out, &room) == SIZE_MAX;
    ready_ = {decoded_.data(), out};
    line_ += count_lines(ready_);
    if (stopped && (errno == EILSEQ || (errno == EINVAL && added == 0)))
      refuse(line_, "the text is not {}; name its encoding with {}", encoding_, Option{"encoding"});
    std::memmove(raw_.data(), in, left_);
    return true;
  }

  Decompressor& source_;
  std::string encoding_;
  iconv_t converter_;
  Array<char> raw_ = Array<char>(kBlockBytes);
  Array<char> decoded_ = Array<char>(4 * kBlockBytes);
  std::size_t left_ = 0;  // Of a character that a block cut in two.
  std::string_view ready_;
  std::uint64_t line_ = 1;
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
    return decompressor_->read_at(position_ + skipped + filled, rest);
  });
}

double ByteSource::progress(std::uint64_t skipped) const {
  return decompressor_->share(plain_ ? position_ + skipped : decompressor_->consumed());
}

}  // namespace cutset::io
