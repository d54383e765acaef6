#include "io/text/zip.hpp"

#include <unzip.h>

#include <array>

#include "graph/records.hpp"

namespace cutset::io {
namespace {

void check(int status) {
  if (status == Z_MEM_ERROR || status == UNZ_INTERNALERROR) throw std::bad_alloc();
  if (status < 0) refuse(0, "the zip archive is damaged or cut short");
}

}  // namespace

ZipReader::ZipReader(std::string_view archive) : archive_(archive), zip_(nullptr, unzClose) {
  zlib_filefunc64_def file{};
  file.opaque = this;
  file.zopen64_file = [](void* self, const void*, int) { return self; };
  file.zread_file = [](void* self, void*, void* buffer, uLong wanted) -> uLong {
    ZipReader& reader = *static_cast<ZipReader*>(self);
    const std::size_t size =
        reader.archive_.copy(static_cast<char*>(buffer), wanted, reader.position_);
    reader.position_ += size;
    return size;
  };
  file.ztell64_file = [](void* self, void*) -> ZPOS64_T {
    return static_cast<ZipReader*>(self)->position_;
  };
  file.zseek64_file = [](void* self, void*, ZPOS64_T offset, int origin) -> long {
    ZipReader& reader = *static_cast<ZipReader*>(self);
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += reader.position_;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += reader.archive_.size();
    if (offset > reader.archive_.size()) return -1;
    reader.position_ = offset;
    return 0;
  };
  file.zclose_file = file.zerror_file = [](void*, void*) { return 0; };
  zip_.reset(unzOpen2_64("", &file));
  if (!zip_) check(UNZ_BADZIPFILE);
}

std::vector<std::string> ZipReader::names() {
  std::vector<std::string> names;
  for (int status = unzGoToFirstFile(zip_.get()); status != UNZ_END_OF_LIST_OF_FILE;
       status = unzGoToNextFile(zip_.get())) {
    check(status);
    std::array<char, 256> name{};
    check(unzGetCurrentFileInfo64(zip_.get(), nullptr, name.data(), name.size() - 1, nullptr, 0,
                                  nullptr, 0));
    names.emplace_back(name.data());
  }
  return names;
}

void ZipReader::open(const std::string& name) {
  constexpr int kCaseSensitive = 1;
  check(unzLocateFile(zip_.get(), name.c_str(), kCaseSensitive));
  check(unzOpenCurrentFile(zip_.get()));
  open_ = true;
}

std::size_t ZipReader::read(std::span<char> buffer) {
  if (!open_) return 0;
  const int size =
      unzReadCurrentFile(zip_.get(), buffer.data(), static_cast<unsigned>(buffer.size()));
  check(size);
  open_ = static_cast<std::size_t>(size) == buffer.size();
  if (!open_) check(unzCloseCurrentFile(zip_.get()));
  return size;
}

}  // namespace cutset::io
