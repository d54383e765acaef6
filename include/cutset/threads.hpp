#pragma once

namespace cutset {

/// Ends the idle worker threads, unless another thread is using the library; the next call starts
/// new ones. Call it before a fork, or the child has to do without workers.
void stop_threads();

}  // namespace cutset
