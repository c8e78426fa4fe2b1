// RUN: run --lower-vectors
// The result keeps the loop i, so only k is summed, though both are called reductions.

func.func @main() {
  %matrix = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %row = arith.constant dense<[10, 100]> : vector<2xi32>
  %zero = arith.constant dense<0> : vector<2xi32>
  %0 = vector.contract {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["reduction", "reduction"]}
      %matrix, %row, %zero : vector<2x2xi32>, vector<2xi32> into vector<2xi32>
  vector.print %0 : vector<2xi32>
  return
}

// OUTPUT:
( 210, 430 )
