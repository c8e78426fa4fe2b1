// RUN: opt --tile-stencils --vectorize-loops --canonicalize --cse --mlir-print-local-scope
// A short row is summed without vectors. Only the last trip of a long one has a mask, and lanes combine in any order.
func.func @row(%m: memref<?xf64>, %n: index, %start: f64) -> f64 {
  %total = affine.for %i = 0 to %n iter_args(%sum = %start) -> f64 {
    %x = affine.load %m[%i] : memref<?xf64>
    %more = arith.addf %sum, %x fastmath<reassoc> : f64
    affine.yield %more : f64
  }
  return %total : f64
}
// A sum of planes is no stencil, and so gets no tiles.
func.func @planes(%p: memref<99x99x4xf64>, %q: memref<99x4xf64>) {
  %m, %sums = memref.distinct_objects %p, %q : memref<99x99x4xf64>, memref<99x4xf64>
  affine.for %t = 0 to 99 {
    affine.for %i = 0 to 99 {
      affine.for %j = 0 to 4 {
        %x = affine.load %m[%t, %i, %j] : memref<99x99x4xf64>
        %old = affine.load %sums[%i, %j] : memref<99x4xf64>
        %new = arith.addf %old, %x : f64
        affine.store %new, %sums[%i, %j] : memref<99x4xf64>
      }
    }
  }
  return
}
// OUTPUT:
