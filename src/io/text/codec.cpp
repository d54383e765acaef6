#include "io/text/codec.hpp"

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <new>

#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

using State = Codec::State;

// With sound arguments, nothing else keeps a library from starting.
void require_memory(bool enough) {
  if (!enough) throw std::bad_alloc();
}

// The streams of zlib, libbz2 and liblzma have the same fields, of different types.
template <class Stream, class Call>
auto advance(Stream& stream, std::string_view& in, std::span<char>& out, const Call& call) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(in.data()));
  stream.avail_in = in.size();
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(out.data());
  stream.avail_out = out.size();
  const auto result = call();
  in.remove_prefix(in.size() - stream.avail_in);
  out = out.last(stream.avail_out);
  return result;
}

class Gunzip : public Codec {
 public:
  Gunzip() {
    constexpr int kGzipWrapper = 16;
    require_memory(inflateInit2(&stream_, MAX_WBITS + kGzipWrapper) == Z_OK);
  }
  ~Gunzip() override { inflateEnd(&stream_); }

  State step(std::string_view& in, std::span<char>& out, bool /*finish*/) override {
    const int result = advance(stream_, in, out, [&] { return inflate(&stream_, Z_NO_FLUSH); });
    require_memory(result != Z_MEM_ERROR);
    if (result == Z_STREAM_END) return State::kEnded;
    return result == Z_OK || result == Z_BUF_ERROR ? State::kGoing : State::kDamaged;
  }

 private:
  z_stream stream_{};
};

class Bzip2 : public Codec {
 public:
  explicit Bzip2(bool compress) : compress_(compress) {
    constexpr int kLevel = 9;  // The default of the bzip2 program.
    require_memory((compress ? BZ2_bzCompressInit(&stream_, kLevel, 0, 0)
                             : BZ2_bzDecompressInit(&stream_, 0, 0)) == BZ_OK);
  }
  ~Bzip2() override { compress_ ? BZ2_bzCompressEnd(&stream_) : BZ2_bzDecompressEnd(&stream_); }

  State step(std::string_view& in, std::span<char>& out, bool finish) override {
    const int result = advance(stream_, in, out, [&] {
      return compress_ ? BZ2_bzCompress(&stream_, finish ? BZ_FINISH : BZ_RUN)
                       : BZ2_bzDecompress(&stream_);
    });
    require_memory(result != BZ_MEM_ERROR);
    if (result == BZ_STREAM_END) return State::kEnded;
    return result >= BZ_OK ? State::kGoing : State::kDamaged;
  }

 private:
  bool compress_;
  bz_stream stream_{};
};

class Xz : public Codec {
 public:
  explicit Xz(bool compress) {
    require_memory((compress ? lzma_easy_encoder(&stream_, LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64)
                             : lzma_stream_decoder(&stream_, UINT64_MAX, 0)) == LZMA_OK);
  }
  ~Xz() override { lzma_end(&stream_); }

  State step(std::string_view& in, std::span<char>& out, bool finish) override {
    const lzma_ret result = advance(
        stream_, in, out, [&] { return lzma_code(&stream_, finish ? LZMA_FINISH : LZMA_RUN); });
    require_memory(result != LZMA_MEM_ERROR);
    if (result == LZMA_STREAM_END) return State::kEnded;
    return result == LZMA_OK ? State::kGoing : State::kDamaged;
  }

 private:
  lzma_stream stream_{};
};

class Zstd : public Codec {
 public:
  explicit Zstd(bool compress)
      : compressor_(compress ? ZSTD_createCCtx() : nullptr, ZSTD_freeCCtx),
        decompressor_(compress ? nullptr : ZSTD_createDCtx(), ZSTD_freeDCtx) {
    require_memory(compressor_ || decompressor_);
    if (compress) ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_checksumFlag, 1);
  }

  State step(std::string_view& in, std::span<char>& out, bool finish) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t result = compressor_
                                   ? ZSTD_compressStream2(compressor_.get(), &to, &from,
                                                          finish ? ZSTD_e_end : ZSTD_e_continue)
                                   : ZSTD_decompressStream(decompressor_.get(), &to, &from);
    in.remove_prefix(from.pos);
    out = out.subspan(to.pos);
    const ZSTD_ErrorCode error = ZSTD_getErrorCode(result);
    require_memory(error != ZSTD_error_memory_allocation);
    if (error == ZSTD_error_frameParameter_windowTooLarge) return State::kWindowTooLarge;
    if (error != ZSTD_error_no_error) return State::kDamaged;
    return result == 0 && (finish || decompressor_) ? State::kEnded : State::kGoing;
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> compressor_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> decompressor_;
};

template <class Kind, auto... kArguments>
std::unique_ptr<Codec> make() {
  return std::make_unique<Kind>(kArguments...);
}

bool starts_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

// A name might start with BZh, so the mark of the first block, or of the end, counts too.
bool starts_bzip2(std::string_view bytes) {
  return bytes.size() >= kMagicBytes && bytes.starts_with("BZh") &&
         (bytes.substr(4).starts_with("1AY&SY") || bytes.substr(4).starts_with("\x17rE8P\x90"));
}

bool starts_xz(std::string_view bytes) { return bytes.starts_with("\3757zXZ"); }

// pzstd starts with a frame that is to be skipped.
bool starts_zstd(std::string_view bytes) {
  if (bytes.size() < sizeof(std::uint32_t)) return false;
  const std::uint64_t magic = load_word<std::uint32_t>(bytes.data());
  return magic == ZSTD_MAGICNUMBER ||
         (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

constexpr std::array<Compression, 4> kCompressions{{
    {".gz", starts_gzip, make<Gunzip>, nullptr, true},
    {".bz2", starts_bzip2, make<Bzip2, false>, make<Bzip2, true>, false},
    {".xz", starts_xz, make<Xz, false>, make<Xz, true>, true},
    {".zst", starts_zstd, make<Zstd, false>, make<Zstd, true>, false},
}};

}  // namespace

const Compression* compression_of_bytes(std::string_view start) {
  for (const Compression& compression : kCompressions)
    if (compression.starts(start)) return &compression;
  return nullptr;
}

const Compression* compression_of_path(std::string_view path) {
  for (const Compression& compression : kCompressions)
    if (lowercase(path).ends_with(compression.extension)) return &compression;
  return nullptr;
}

}  // namespace cutset::io
