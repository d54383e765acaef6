#include "io/text/zip.hpp"

#include <zip.h>

#include "graph/records.hpp"

namespace cutset::io {
namespace {

[[noreturn]] void fail(const zip_error_t* error) {
  const int code = zip_error_code_zip(error);
  if (code == ZIP_ER_MEMORY) throw std::bad_alloc();
  if (code == ZIP_ER_COMPNOTSUPP || code == ZIP_ER_ENCRNOTSUPP || code == ZIP_ER_NOPASSWD)
    refuse(0, "the zip archive is encrypted, or compressed in a way that NumPy never uses");
  refuse(0, "the zip archive is damaged or cut short");
}

}  // namespace

ZipReader::ZipReader(std::string_view archive)
    : archive_(nullptr, zip_discard), member_(nullptr, zip_fclose) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* const source = zip_source_buffer_create(archive.data(), archive.size(), 0, &error);
  if (source != nullptr) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
  if (archive_) return;
  zip_source_free(source);
  fail(&error);
}

std::vector<std::string> ZipReader::names() const {
  std::vector<std::string> names;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
    const char* const name = zip_get_name(archive_.get(), i, 0);
    if (name == nullptr) fail(zip_get_error(archive_.get()));
    names.emplace_back(name);
  }
  return names;
}

void ZipReader::open(const std::string& name) {
  member_.reset(zip_fopen(archive_.get(), name.c_str(), 0));
  if (!member_) fail(zip_get_error(archive_.get()));
}

std::size_t ZipReader::read(std::span<char> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const zip_int64_t size = zip_fread(member_.get(), &buffer[filled], buffer.size() - filled);
    if (size < 0) fail(zip_file_get_error(member_.get()));
    if (size == 0) break;
    filled += size;
  }
  return filled;
}

}  // namespace cutset::io
