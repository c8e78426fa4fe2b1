// RUN: opt --arith-expand='include-bf16 include-f8e8m0'

// Only casts between bf16 and f32 are expanded.
func.func @truncf(%x: bf16, %y: f64, %z: f32) -> (f64, bf16, f16) {
  %0 = arith.extf %x : bf16 to f64
  %1 = arith.truncf %y : f64 to bf16
  %2 = arith.truncf %z : f32 to f16
  return %0, %1, %2 : f64, bf16, f16
}

// A scale becomes an f32 first, whatever its result.
func.func @extf(%x: f8E8M0FNU) -> f32 {
  %0 = arith.extf %x : f8E8M0FNU to f32
  return %0 : f32
}

// The rounding applies to the value, and not to its scale.
func.func @scaling_truncf(%x: f32, %scale: f16) -> f8E4M3FN {
  %0 = arith.scaling_truncf %x, %scale downward : f32, f16 to f8E4M3FN
  return %0 : f8E4M3FN
}

// OUTPUT:
module {
  func.func @truncf(%arg0: bf16, %arg1: f64, %arg2: f32) -> (f64, bf16, f16) {
    %0 = arith.extf %arg0 : bf16 to f64
    %1 = arith.truncf %arg1 : f64 to bf16
    %2 = arith.truncf %arg2 : f32 to f16
    return %0, %1, %2 : f64, bf16, f16
  }
  func.func @extf(%arg0: f8E8M0FNU) -> f32 {
    %0 = arith.bitcast %arg0 : f8E8M0FNU to i8
    %1 = arith.extui %0 : i8 to i32
    %c1_i32 = arith.constant 1 : i32
    %2 = arith.subi %1, %c1_i32 : i32
    %c254_i32 = arith.constant 254 : i32
    %3 = arith.cmpi uge, %2, %c254_i32 : i32
    %4 = arith.extui %3 : i1 to i32
    %c22_i32 = arith.constant 22 : i32
    %5 = arith.shli %4, %c22_i32 : i32
    %c23_i32 = arith.constant 23 : i32
    %6 = arith.shli %1, %c23_i32 : i32
    %7 = arith.ori %6, %5 : i32
    %8 = arith.bitcast %7 : i32 to f32
    return %8 : f32
  }
  func.func @scaling_truncf(%arg0: f32, %arg1: f16) -> f8E4M3FN {
    %0 = arith.truncf %arg1 : f16 to f8E8M0FNU
    %1 = arith.bitcast %0 : f8E8M0FNU to i8
    %2 = arith.extui %1 : i8 to i32
    %c1_i32 = arith.constant 1 : i32
    %3 = arith.subi %2, %c1_i32 : i32
    %c254_i32 = arith.constant 254 : i32
    %4 = arith.cmpi uge, %3, %c254_i32 : i32
    %5 = arith.extui %4 : i1 to i32
    %c22_i32 = arith.constant 22 : i32
    %6 = arith.shli %5, %c22_i32 : i32
    %c23_i32 = arith.constant 23 : i32
    %7 = arith.shli %2, %c23_i32 : i32
    %8 = arith.ori %7, %6 : i32
    %9 = arith.bitcast %8 : i32 to f32
    %10 = arith.divf %arg0, %9 : f32
    %11 = arith.truncf %10 downward : f32 to f8E4M3FN
    return %11 : f8E4M3FN
  }
}
