// title: A schedule in the transform dialect
// look: The schedule is IR too. Each of its ops is a step, which marks the ops that its results point at.
// pass: --transform-interpreter

!matrix = memref<32x32xf32>
!ops = !transform.any_op

func.func @matmul(%a: !matrix, %b: !matrix,
                  %c: !matrix) {
  linalg.matmul ins(%a, %b : !matrix, !matrix)
                outs(%c : !matrix)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(
      %root: !ops {transform.readonly}) {
    %matmul = transform.structured.match
      ops{["linalg.matmul"]} in %root
      : (!ops) -> !ops
    %tile, %loops:3 =
      transform.structured.tile_using_for %matmul
      tile_sizes [2, 8, 1]
      : (!ops) -> (!ops, !ops, !ops, !ops)
    transform.structured.vectorize %tile : !ops
    transform.yield
  }
}
