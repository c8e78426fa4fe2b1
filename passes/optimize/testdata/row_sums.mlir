// RUN: opt --tile-stencils --vectorize-loops --canonicalize --cse --mlir-print-local-scope
// A short row is summed without vectors. Only the last trip of a long one has a mask, and lanes combine in any order.
func.func @row(%m: memref<?xf64>, %start: f64) -> f64 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf64>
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
module {
  func.func @row(%arg0: memref<?xf64>, %arg1: f64) -> f64 {
    %cst = arith.constant dense<0.000000e+00> : vector<4xf64>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<4xf64>
    %cst_1 = arith.constant dense<-0.000000e+00> : vector<16xf64>
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?xf64>
    %0 = arith.cmpi sge, %dim, %c4 : index
    %1 = scf.if %0 -> (f64) {
      %2 = affine.for %arg2 = 0 to affine_map<()[s0] -> ((s0 floordiv 16) * 16)>()[%dim] step 16 iter_args(%arg3 = %cst_1) -> (vector<16xf64>) {
        %11 = affine.vector_load %arg0[%arg2] : memref<?xf64>, vector<16xf64>
        %12 = arith.addf %arg3, %11 fastmath<reassoc> : vector<16xf64>
        affine.yield %12 : vector<16xf64>
      }
      %3 = vector.reduction <add>, %2 fastmath<reassoc> : vector<16xf64> into f64
      %4 = arith.addf %3, %arg1 : f64
      %5 = affine.for %arg2 = affine_map<()[s0] -> ((s0 floordiv 16) * 16)>()[%dim] to affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%dim] step 4 iter_args(%arg3 = %cst_0) -> (vector<4xf64>) {
        %11 = affine.vector_load %arg0[%arg2] : memref<?xf64>, vector<4xf64>
        %12 = arith.addf %arg3, %11 fastmath<reassoc> : vector<4xf64>
        affine.yield %12 : vector<4xf64>
      }
      %6 = vector.reduction <add>, %5 fastmath<reassoc> : vector<4xf64> into f64
      %7 = arith.addf %6, %4 : f64
      %8 = affine.for %arg2 = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%dim] to %dim step 4 iter_args(%arg3 = %cst_0) -> (vector<4xf64>) {
        %11 = affine.apply affine_map<(d0)[s0] -> (-d0 + s0)>(%arg2)[%dim]
        %12 = vector.create_mask %11 : vector<4xi1>
        %13 = vector.maskedload %arg0[%arg2], %12, %cst : memref<?xf64>, vector<4xi1>, vector<4xf64> into vector<4xf64>
        %14 = arith.select %12, %13, %cst_0 : vector<4xi1>, vector<4xf64>
        %15 = arith.addf %arg3, %14 fastmath<reassoc> : vector<4xf64>
        affine.yield %15 : vector<4xf64>
      }
      %9 = vector.reduction <add>, %8 fastmath<reassoc> : vector<4xf64> into f64
      %10 = arith.addf %9, %7 : f64
      scf.yield %10 : f64
    } else {
      %2 = affine.for %arg2 = 0 to %dim iter_args(%arg3 = %arg1) -> (f64) {
        %3 = affine.load %arg0[%arg2] : memref<?xf64>
        %4 = arith.addf %arg3, %3 fastmath<reassoc> : f64
        affine.yield %4 : f64
      }
      scf.yield %2 : f64
    }
    return %1 : f64
  }
  func.func @planes(%arg0: memref<99x99x4xf64>, %arg1: memref<99x4xf64>) {
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<99x99x4xf64>, memref<99x4xf64>
    affine.for %arg2 = 0 to 99 {
      affine.for %arg3 = 0 to 99 {
        %1 = affine.vector_load %0#0[%arg2, %arg3, 0] : memref<99x99x4xf64>, vector<4xf64>
        %2 = affine.vector_load %0#1[%arg3, 0] : memref<99x4xf64>, vector<4xf64>
        %3 = arith.addf %2, %1 : vector<4xf64>
        affine.vector_store %3, %0#1[%arg3, 0] : memref<99x4xf64>, vector<4xf64>
      }
    }
    return
  }
}
