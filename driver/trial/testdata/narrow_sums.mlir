// RUN: check --lower-vectors
// A sum that was rounded as f16 has only the digits of one, though it is returned as f32.
func.func @dot(%a: vector<2x24xf16>, %b: vector<24xf16>, %c: vector<2xf16>) -> vector<2xf32> {
  %0 = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x24xf16>, vector<24xf16> into vector<2xf16>
  %1 = arith.extf %0 : vector<2xf16> to vector<2xf32>
  return %1 : vector<2xf32>
}
// OUTPUT:
input: runs on 20 inputs
lower-vectors: agrees on 20 inputs, floats within a tolerance
