// fold: arith.extsi arith.extui arith.trunci
//
// Two like casts make one, and a truncation undoes an extension. An extension cannot restore what a truncation dropped.

func.func @extensions(%x: i8) -> (i32, i32, i8, i4) {
  %signed = arith.extsi %x : i8 to i16
  %unsigned = arith.extui %x : i8 to i16
  %signed_twice = arith.extsi %signed : i16 to i32
  %unsigned_twice = arith.extui %unsigned : i16 to i32
  %is_x = arith.trunci %signed : i16 to i8
  %narrower = arith.trunci %unsigned : i16 to i4
  return %signed_twice, %unsigned_twice, %is_x, %narrower : i32, i32, i8, i4
}

func.func @truncations(%x: i32) -> (i8, i32) {
  %low = arith.trunci %x : i32 to i16
  %twice = arith.trunci %low overflow<nuw> : i16 to i8
  %stays = arith.extui %low : i16 to i32
  return %twice, %stays : i8, i32
}

// OUTPUT:
func.func @extensions(%arg0: i8) -> (i32, i32, i8, i4) {
  %0 = arith.extsi %arg0 : i8 to i32
  %1 = arith.extui %arg0 : i8 to i32
  %2 = arith.trunci %arg0 : i8 to i4
  return %0, %1, %arg0, %2 : i32, i32, i8, i4
}
func.func @truncations(%arg0: i32) -> (i8, i32) {
  %0 = arith.trunci %arg0 : i32 to i16
  %1 = arith.trunci %arg0 : i32 to i8
  %2 = arith.extui %0 : i16 to i32
  return %1, %2 : i8, i32
}

// -----
// fold: arith.extf arith.truncf
//
// Narrowing undoes widening. The reverse skips a rounding, so both casts must allow it with `contract`. A constant is
// narrowed only if that is exact.

func.func @chains(%x: f32) -> (f32, f32, f32) {
  %wide = arith.extf %x : f32 to f64
  %is_x = arith.truncf %wide : f64 to f32
  %loose = arith.truncf %x fastmath<contract> : f32 to f16
  %also_x = arith.extf %loose fastmath<contract> : f16 to f32
  %stays = arith.extf %loose : f16 to f32
  return %is_x, %also_x, %stays : f32, f32, f32
}

func.func @constants() -> (vector<2xf32>, f32, f32) {
  %halves = arith.constant dense<[0.5, 1.5]> : vector<2xf64>
  %tenth = arith.constant 0.1 : f64
  %poison = ub.poison : f64
  %exact = arith.truncf %halves : vector<2xf64> to vector<2xf32>
  %stays = arith.truncf %tenth : f64 to f32
  %still_poison = arith.truncf %poison : f64 to f32
  return %exact, %stays, %still_poison : vector<2xf32>, f32, f32
}

// OUTPUT:
func.func @chains(%arg0: f32) -> (f32, f32, f32) {
  %0 = arith.truncf %arg0 fastmath<contract> : f32 to f16
  %1 = arith.extf %0 : f16 to f32
  return %arg0, %arg0, %1 : f32, f32, f32
}
func.func @constants() -> (vector<2xf32>, f32, f32) {
  %0 = ub.poison : f32
  %cst = arith.constant 1.000000e-01 : f64
  %cst_0 = arith.constant dense<[5.000000e-01, 1.500000e+00]> : vector<2xf32>
  %1 = arith.truncf %cst : f64 to f32
  return %cst_0, %1, %0 : vector<2xf32>, f32, f32
}

// -----
// fold: arith.sitofp arith.uitofp arith.fptosi arith.fptoui
//
// A constant is converted, unless it does not fit the integer type.

func.func @conversions() -> (f32, f32, i16, i8, i8) {
  %all_ones = arith.constant -1 : i8
  %x = arith.constant 200.75 : f32
  %signed = arith.sitofp %all_ones : i8 to f32
  %unsigned = arith.uitofp %all_ones : i8 to f32
  %whole = arith.fptosi %x : f32 to i16
  %byte = arith.fptoui %x : f32 to i8
  %too_large = arith.fptosi %x : f32 to i8
  return %signed, %unsigned, %whole, %byte, %too_large : f32, f32, i16, i8, i8
}

// OUTPUT:
func.func @conversions() -> (f32, f32, i16, i8, i8) {
  %cst = arith.constant 2.007500e+02 : f32
  %cst_0 = arith.constant -1.000000e+00 : f32
  %cst_1 = arith.constant 2.550000e+02 : f32
  %c200_i16 = arith.constant 200 : i16
  %c-56_i8 = arith.constant -56 : i8
  %0 = arith.fptosi %cst : f32 to i8
  return %cst_0, %cst_1, %c200_i16, %c-56_i8, %0 : f32, f32, i16, i8, i8
}

// -----
// fold: arith.index_cast arith.index_castui arith.bitcast
//
// A cast of a constant is a constant.

func.func @conversions() -> (index, index, i32) {
  %all_ones = arith.constant -1 : i8
  %one = arith.constant 1.0 : f32
  %signed = arith.index_cast %all_ones : i8 to index
  %unsigned = arith.index_castui %all_ones : i8 to index
  %bits = arith.bitcast %one : f32 to i32
  return %signed, %unsigned, %bits : index, index, i32
}

// OUTPUT:
func.func @conversions() -> (index, index, i32) {
  %c-1 = arith.constant -1 : index
  %c255 = arith.constant 255 : index
  %c1065353216_i32 = arith.constant 1065353216 : i32
  return %c-1, %c255, %c1065353216_i32 : index, index, i32
}
