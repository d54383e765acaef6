#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

namespace cutset {

/// Calls body(0) to body(Count - 1) with no loop, so that what they index stays in registers.
template <int Count, class Body>
void unroll(const Body& body) {
  [&]<int... Index>(std::integer_sequence<int, Index...>) {
    (body(Index), ...);
  }(std::make_integer_sequence<int, Count>{});
}

/// `Lanes` numbers, held in as many registers of `Bytes` as they need. Arithmetic is lane by lane,
/// so no result depends on `Bytes`.
template <class Real, int Lanes, int Bytes>
struct Pack {
  static constexpr int kLanes = Lanes;
  static constexpr int kRegisterLanes = std::min<int>(Lanes, Bytes / sizeof(Real));
  static constexpr int kRegisters = Lanes / kRegisterLanes;
  using Register [[gnu::vector_size(kRegisterLanes * sizeof(Real))]] = Real;

  Register parts[kRegisters];

  static Pack load(const Real* from) {
    Pack pack;
    unroll<kRegisters>([&](int part) {
      Register value;
      std::memcpy(&value, from + part * kRegisterLanes, sizeof value);
      pack.parts[part] = value;
    });
    return pack;
  }

  void store(Real* to) const {
    unroll<kRegisters>([&](int part) {
      const Register value = parts[part];
      std::memcpy(to + part * kRegisterLanes, &value, sizeof value);
    });
  }

  template <class ValueOf>
  static Pack of(const ValueOf& value_of) {
    Pack pack;
    unroll<kRegisters>([&](int part) {
      [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
        pack.parts[part] = Register{value_of(part * kRegisterLanes + Lane)...};
      }(std::make_integer_sequence<int, kRegisterLanes>{});
    });
    return pack;
  }

  Real operator[](int lane) const { return parts[lane / kRegisterLanes][lane % kRegisterLanes]; }

  /// Adds the upper half to the lower until one lane is left.
  [[nodiscard]] Real sum() const {
    if constexpr (Lanes == 2) {
      return (*this)[0] + (*this)[1];
    } else {
      using Half = Pack<Real, Lanes / 2, Bytes>;
      Real lanes[Lanes];
      store(lanes);
      return (Half::load(lanes) + Half::load(lanes + Lanes / 2)).sum();
    }
  }

  Pack& operator+=(const Pack& other) {
    unroll<kRegisters>([&](int part) { parts[part] += other.parts[part]; });
    return *this;
  }
  Pack operator+(const Pack& other) const { return Pack(*this) += other; }
  Pack operator-(const Pack& other) const {
    Pack result;
    unroll<kRegisters>([&](int part) { result.parts[part] = parts[part] - other.parts[part]; });
    return result;
  }
  Pack operator*(const Pack& other) const {
    Pack result;
    unroll<kRegisters>([&](int part) { result.parts[part] = parts[part] * other.parts[part]; });
    return result;
  }
  Pack operator*(Real factor) const {
    Pack result;
    unroll<kRegisters>([&](int part) { result.parts[part] = parts[part] * factor; });
    return result;
  }
};

}  // namespace cutset
