// RUN: run --engine=interp
// A poison tensor or memref may be handed on, as it is where a pass has found a result to be unused.
func.func private @tensor(%t: tensor<?x4xi32>) -> tensor<?x4xi32> { return %t : tensor<?x4xi32> }
func.func private @buffer(%m: memref<?x4xi32>) -> memref<?x4xi32> { return %m : memref<?x4xi32> }
func.func @main() {
  %t = ub.poison : tensor<?x4xi32>
  %m = ub.poison : memref<?x4xi32>
  %u = call @tensor(%t) : (tensor<?x4xi32>) -> tensor<?x4xi32>
  %n = call @buffer(%m) : (memref<?x4xi32>) -> memref<?x4xi32>
  %c1 = arith.constant 1 : index
  %columns = memref.dim %n, %c1 : memref<?x4xi32>
  vector.print %columns : index
  return
}
// OUTPUT:
4
