// pattern: expand-ceildivui
// pass: --arith-expand
//
// The usual (n + m - 1) / m could wrap, which this form cannot.

func.func @tiles(%n: i32, %m: i32) -> i32 {
  %up = arith.ceildivui %n, %m : i32
  return %up : i32
}

// OUTPUT:
func.func @tiles(%arg0: i32, %arg1: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.subi %arg0, %c1_i32 : i32
  %1 = arith.divui %0, %arg1 : i32
  %2 = arith.addi %1, %c1_i32 : i32
  %3 = arith.cmpi eq, %arg0, %c0_i32 : i32
  %4 = arith.select %3, %c0_i32, %2 : i32
  return %4 : i32
}

// -----
// pattern: expand-ceildivsi expand-floordivsi
// pass: --arith-expand
//
// `arith.divsi` rounds toward zero, which is down for a positive quotient and up for a negative one. The other case
// needs a correction.

func.func @up(%n: i32, %m: i32) -> i32 {
  %up = arith.ceildivsi %n, %m : i32
  return %up : i32
}

func.func @down(%n: i32, %m: i32) -> i32 {
  %down = arith.floordivsi %n, %m : i32
  return %down : i32
}

// OUTPUT:
func.func @up(%arg0: i32, %arg1: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.divsi %arg0, %arg1 : i32
  %1 = arith.muli %0, %arg1 : i32
  %2 = arith.cmpi ne, %arg0, %1 : i32
  %3 = arith.cmpi slt, %arg0, %c0_i32 : i32
  %4 = arith.cmpi slt, %arg1, %c0_i32 : i32
  %5 = arith.cmpi eq, %3, %4 : i1
  %c1_i32 = arith.constant 1 : i32
  %6 = arith.addi %0, %c1_i32 : i32
  %7 = arith.andi %2, %5 : i1
  %8 = arith.select %7, %6, %0 : i32
  return %8 : i32
}
func.func @down(%arg0: i32, %arg1: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.divsi %arg0, %arg1 : i32
  %1 = arith.muli %0, %arg1 : i32
  %2 = arith.cmpi ne, %arg0, %1 : i32
  %3 = arith.cmpi slt, %arg0, %c0_i32 : i32
  %4 = arith.cmpi slt, %arg1, %c0_i32 : i32
  %5 = arith.cmpi ne, %3, %4 : i1
  %c-1_i32 = arith.constant -1 : i32
  %6 = arith.addi %0, %c-1_i32 : i32
  %7 = arith.andi %2, %5 : i1
  %8 = arith.select %7, %6, %0 : i32
  return %8 : i32
}

// -----
// pattern: expand-maxsi expand-maxui expand-minsi expand-minui
// pass: --arith-expand
//
// Only the predicate differs between the four.

func.func @extremes(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %greater = arith.maxsi %a, %b : i32
  %greater_unsigned = arith.maxui %a, %b : i32
  %lesser = arith.minsi %a, %b : i32
  %lesser_unsigned = arith.minui %a, %b : i32
  return %greater, %greater_unsigned, %lesser, %lesser_unsigned : i32, i32, i32, i32
}

// OUTPUT:
func.func @extremes(%arg0: i32, %arg1: i32) -> (i32, i32, i32, i32) {
  %0 = arith.cmpi sgt, %arg0, %arg1 : i32
  %1 = arith.select %0, %arg0, %arg1 : i32
  %2 = arith.cmpi ugt, %arg0, %arg1 : i32
  %3 = arith.select %2, %arg0, %arg1 : i32
  %4 = arith.cmpi slt, %arg0, %arg1 : i32
  %5 = arith.select %4, %arg0, %arg1 : i32
  %6 = arith.cmpi ult, %arg0, %arg1 : i32
  %7 = arith.select %6, %arg0, %arg1 : i32
  return %1, %3, %5, %7 : i32, i32, i32, i32
}

// -----
// pattern: expand-maximumf expand-minimumf
// pass: --arith-expand
//
// A NaN on either side is passed on. The two zeros compare equal, so their sign bits are combined, unless `nsz` says
// that the sign does not matter.

func.func @greater(%a: f32, %b: f32) -> f32 {
  %greater = arith.maximumf %a, %b : f32
  return %greater : f32
}

func.func @lesser(%a: f32, %b: f32) -> f32 {
  %lesser = arith.minimumf %a, %b fastmath<nsz> : f32
  return %lesser : f32
}

// OUTPUT:
func.func @greater(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.cmpf ugt, %arg0, %arg1 : f32
  %1 = arith.select %0, %arg0, %arg1 : f32
  %2 = arith.bitcast %arg0 : f32 to i32
  %3 = arith.bitcast %arg1 : f32 to i32
  %4 = arith.andi %2, %3 : i32
  %5 = arith.cmpf oeq, %arg0, %arg1 : f32
  %6 = arith.bitcast %4 : i32 to f32
  %7 = arith.select %5, %6, %1 : f32
  %8 = arith.cmpf uno, %arg1, %arg1 : f32
  %9 = arith.select %8, %arg1, %7 : f32
  return %9 : f32
}
func.func @lesser(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.cmpf ult, %arg0, %arg1 : f32
  %1 = arith.select %0, %arg0, %arg1 : f32
  %2 = arith.cmpf uno, %arg1, %arg1 : f32
  %3 = arith.select %2, %arg1, %1 : f32
  return %3 : f32
}

// -----
// pattern: expand-maxnumf expand-minnumf
// pass: --arith-expand
//
// If one operand is NaN, the other is chosen.

func.func @extremes(%a: f32, %b: f32) -> (f32, f32) {
  %greater = arith.maxnumf %a, %b : f32
  %lesser = arith.minnumf %a, %b : f32
  return %greater, %lesser : f32, f32
}

// OUTPUT:
func.func @extremes(%arg0: f32, %arg1: f32) -> (f32, f32) {
  %0 = arith.cmpf ugt, %arg0, %arg1 : f32
  %1 = arith.select %0, %arg0, %arg1 : f32
  %2 = arith.cmpf uno, %arg0, %arg0 : f32
  %3 = arith.select %2, %arg1, %1 : f32
  %4 = arith.cmpf ult, %arg0, %arg1 : f32
  %5 = arith.select %4, %arg0, %arg1 : f32
  %6 = arith.cmpf uno, %arg0, %arg0 : f32
  %7 = arith.select %6, %arg1, %5 : f32
  return %3, %7 : f32, f32
}

// -----
// pattern: expand-scaling-extf expand-scaling-truncf
// pass: --arith-expand
//
// The arithmetic is done in the wide type. A wide scale is first cut down to its exponent; one in another tiny format
// stays.

func.func @restore(%tiny: f4E2M1FN, %scale: f8E8M0FNU, %other: f8E5M2) -> (f32, f32) {
  %restored = arith.scaling_extf %tiny, %scale : f4E2M1FN, f8E8M0FNU to f32
  %stays = arith.scaling_extf %tiny, %other : f4E2M1FN, f8E5M2 to f32
  return %restored, %stays : f32, f32
}

func.func @quantize(%x: f32, %scale: f32) -> f4E2M1FN {
  %tiny = arith.scaling_truncf %x, %scale : f32, f32 to f4E2M1FN
  return %tiny : f4E2M1FN
}

// OUTPUT:
func.func @restore(%arg0: f4E2M1FN, %arg1: f8E8M0FNU, %arg2: f8E5M2) -> (f32, f32) {
  %0 = arith.extf %arg1 : f8E8M0FNU to f32
  %1 = arith.extf %arg0 : f4E2M1FN to f32
  %2 = arith.mulf %1, %0 : f32
  %3 = arith.scaling_extf %arg0, %arg2 : f4E2M1FN, f8E5M2 to f32
  return %2, %3 : f32, f32
}
func.func @quantize(%arg0: f32, %arg1: f32) -> f4E2M1FN {
  %0 = arith.truncf %arg1 : f32 to f8E8M0FNU
  %1 = arith.extf %0 : f8E8M0FNU to f32
  %2 = arith.divf %arg0, %1 : f32
  %3 = arith.truncf %2 : f32 to f4E2M1FN
  return %3 : f4E2M1FN
}

// -----
// pattern: expand-bf16-extf
// pass: --arith-expand=include-bf16
//
// Widening shifts the bits to the top. An `f16` has another exponent, so it stays.

func.func @widen(%brain: bf16, %half: f16) -> (f32, f32) {
  %wide = arith.extf %brain : bf16 to f32
  %stays = arith.extf %half : f16 to f32
  return %wide, %stays : f32, f32
}

// OUTPUT:
func.func @widen(%arg0: bf16, %arg1: f16) -> (f32, f32) {
  %0 = arith.bitcast %arg0 : bf16 to i16
  %1 = arith.extui %0 : i16 to i32
  %c16_i32 = arith.constant 16 : i32
  %2 = arith.shli %1, %c16_i32 : i32
  %3 = arith.bitcast %2 : i32 to f32
  %4 = arith.extf %arg1 : f16 to f32
  return %3, %4 : f32, f32
}

// -----
// pattern: expand-bf16-truncf
// pass: --arith-expand=include-bf16
//
// Rounding could turn a NaN into infinity, so NaN is handled apart. A cast with another rounding mode stays.

func.func @narrow(%x: f32) -> (bf16, bf16) {
  %nearest = arith.truncf %x : f32 to bf16
  %stays = arith.truncf %x downward : f32 to bf16
  return %nearest, %stays : bf16, bf16
}

// OUTPUT:
func.func @narrow(%arg0: f32) -> (bf16, bf16) {
  %0 = arith.bitcast %arg0 : f32 to i32
  %c16_i32 = arith.constant 16 : i32
  %1 = arith.shrui %0, %c16_i32 : i32
  %c1_i32 = arith.constant 1 : i32
  %2 = arith.andi %1, %c1_i32 : i32
  %c32767_i32 = arith.constant 32767 : i32
  %3 = arith.addi %2, %c32767_i32 : i32
  %4 = arith.addi %0, %3 : i32
  %c16_i32_0 = arith.constant 16 : i32
  %5 = arith.shrui %4, %c16_i32_0 : i32
  %6 = arith.trunci %5 : i32 to i16
  %7 = arith.cmpf une, %arg0, %arg0 : f32
  %c32704_i16 = arith.constant 32704 : i16
  %8 = arith.select %7, %c32704_i16, %6 : i16
  %9 = arith.bitcast %8 : i16 to bf16
  %10 = arith.truncf %arg0 downward : f32 to bf16
  return %9, %10 : bf16, bf16
}

// -----
// pattern: expand-f8e8m0-extf
// pass: --arith-expand=include-f8e8m0
//
// The bits move into the exponent of an `f32`, which is then converted if need be. The least and the greatest need a
// bit of the fraction too.

func.func @to_double(%scale: f8E8M0FNU, %half: f16) -> (f64, f64) {
  %wide = arith.extf %scale : f8E8M0FNU to f64
  %stays = arith.extf %half : f16 to f64
  return %wide, %stays : f64, f64
}

func.func @to_brain(%scale: f8E8M0FNU) -> bf16 {
  %wide = arith.extf %scale : f8E8M0FNU to bf16
  return %wide : bf16
}

// OUTPUT:
func.func @to_double(%arg0: f8E8M0FNU, %arg1: f16) -> (f64, f64) {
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
  %9 = arith.extf %8 : f32 to f64
  %10 = arith.extf %arg1 : f16 to f64
  return %9, %10 : f64, f64
}
func.func @to_brain(%arg0: f8E8M0FNU) -> bf16 {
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
  %9 = arith.truncf %8 : f32 to bf16
  return %9 : bf16
}
