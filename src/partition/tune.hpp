#pragma once
#include <cstdlib>
#include <chrono>
#include <cstdio>
#define TUNE(name, value) ([] { static const double v = getenv(#name) ? atof(getenv(#name)) : (value); return v; }())
namespace cutset {
inline double g_time[16];
struct Tick { int i; bool on; std::chrono::steady_clock::time_point t; Tick(int i, bool on = true) : i(i), on(on) { if (on) t = std::chrono::steady_clock::now(); }
 ~Tick() { if (on) g_time[i] += std::chrono::duration<double>(std::chrono::steady_clock::now() - t).count(); } };
}
