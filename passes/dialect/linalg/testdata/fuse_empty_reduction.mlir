// RUN: run --linalg-fuse-elementwise-ops

// The region never reads its output, but a reduction of no trips leaves it as it was.
func.func @last(%rows: tensor<?x1xi32>, %start: tensor<1xi32>) -> tensor<1xi32> {
  %last = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]
  } ins(%rows : tensor<?x1xi32>) outs(%start : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1xi32>
  return %last : tensor<1xi32>
}

func.func @main() {
  %zero = arith.constant 0 : index
  %none = tensor.empty(%zero) : tensor<?x1xi32>
  %seven = arith.constant dense<7> : tensor<1xi32>
  %last = call @last(%none, %seven) : (tensor<?x1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %element = tensor.extract %last[%zero] : tensor<1xi32>
  vector.print %element : i32
  return
}

// OUTPUT:
7
