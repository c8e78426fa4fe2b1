// RUN: check --lower-vectors
// A sum under a mask may be reordered like any other.
func.func @f(%a: vector<2x24xf16>, %b: vector<24xf16>, %c: vector<2xf16>, %mask: vector<2x24xi1>) -> vector<2xf16> {
  %0 = vector.mask %mask {
    vector.contract {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x24xf16>, vector<24xf16> into vector<2xf16>
  } : vector<2x24xi1> -> vector<2xf16>
  return %0 : vector<2xf16>
}
// OUTPUT:
input: runs on 20 inputs
lower-vectors: agrees on 20 inputs, floats within a tolerance
