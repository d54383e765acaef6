#pragma once

#include "command.hpp"
#include "cutset/io.hpp"

namespace cutset::cli {

void add_read_options(Command& command, ReadOptions& options);
void add_write_options(Command& command, WriteOptions& options);

}  // namespace cutset::cli
