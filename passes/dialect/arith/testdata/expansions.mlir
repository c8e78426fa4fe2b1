// RUN: check --arith-expand='include-bf16 include-f8e8m0'
func.func @integers(%a: i16, %b: i16) -> (i16, i16, i16, i16) {
  %0 = arith.maxsi %a, %b : i16
  %1 = arith.minsi %a, %b : i16
  %2 = arith.maxui %a, %b : i16
  %3 = arith.minui %a, %b : i16
  return %0, %1, %2, %3 : i16, i16, i16, i16
}
func.func @floats(%x: f32) -> (vector<3xf32>, vector<3xf32>, vector<3xf32>, vector<3xf32>) {
  %a = vector.broadcast %x : f32 to vector<3xf32>
  %b = arith.constant dense<[1.0, 0x7FC00000, 0xFF800000]> : vector<3xf32>
  %0 = arith.maximumf %a, %b : vector<3xf32>
  %1 = arith.minimumf %b, %a : vector<3xf32>
  %2 = arith.maxnumf %b, %a : vector<3xf32>
  %3 = arith.minnumf %a, %b : vector<3xf32>
  return %0, %1, %2, %3 : vector<3xf32>, vector<3xf32>, vector<3xf32>, vector<3xf32>
}
func.func @zeros() -> (vector<4xi32>, vector<4xi32>) {
  %a = arith.constant dense<[0.0, -0.0, 0.0, -0.0]> : vector<4xf32>
  %b = arith.constant dense<[0.0, 0.0, -0.0, -0.0]> : vector<4xf32>
  %max = arith.maximumf %a, %b : vector<4xf32>
  %min = arith.minimumf %a, %b : vector<4xf32>
  %0 = arith.bitcast %max : vector<4xf32> to vector<4xi32>
  %1 = arith.bitcast %min : vector<4xf32> to vector<4xi32>
  return %0, %1 : vector<4xi32>, vector<4xi32>
}
func.func @formats(%x: f32) -> (i16, vector<4xi64>) {
  %narrow = arith.truncf %x : f32 to bf16
  %bits = arith.bitcast %narrow : bf16 to i16
  %exponents = arith.constant dense<[0, 1, 127, 254]> : vector<4xi8>
  %scales = arith.bitcast %exponents : vector<4xi8> to vector<4xf8E8M0FNU>
  %wide = arith.extf %scales : vector<4xf8E8M0FNU> to vector<4xf64>
  %wide_bits = arith.bitcast %wide : vector<4xf64> to vector<4xi64>
  return %bits, %wide_bits : i16, vector<4xi64>
}
// OUTPUT:
input: runs on 216 inputs
arith-expand: agrees on 216 inputs
