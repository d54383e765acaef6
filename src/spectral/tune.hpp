#pragma once
#include <cstdlib>
#include <cstdio>
#include <chrono>
#define TUNE(name, value) (std::getenv("T" name) ? std::atof(std::getenv("T" name)) : (value))
inline void TICK(const char* what) { static auto last = std::chrono::steady_clock::now(); if (TUNE("V",0)) { auto now = std::chrono::steady_clock::now(); std::fprintf(stderr, "%s %.3f\n", what, std::chrono::duration<double>(now - last).count() * 1e3); last = std::chrono::steady_clock::now(); } }
