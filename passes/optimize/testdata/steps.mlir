// RUN: opt --raise-to-affine --flatten-conditionals --choose-vector-loops --vectorize-loops --finish-loops --canonicalize --cse --mlir-print-local-scope --remarks-filter=.
func.func @relu_by_columns(%a: memref<4x32xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant 0.0 : f32
  scf.for %j = %c0 to %c32 step %c1 {
    scf.for %i = %c0 to %c4 step %c1 {
      %x = memref.load %a[%i, %j] : memref<4x32xf32>
      %negative = arith.cmpf olt, %x, %zero : f32
      %y = scf.if %negative -> f32 {
        scf.yield %zero : f32
      } else {
        scf.yield %x : f32
      }
      memref.store %y, %a[%i, %j] : memref<4x32xf32>
    }
  }
  return
}
// Vectors would add the elements in another order, which nothing here allows.
func.func @exact_sum(%a: memref<64xf32>, %zero: f32) -> f32 {
  %sum = affine.for %i = 0 to 64 iter_args(%s = %zero) -> f32 {
    %x = affine.load %a[%i] : memref<64xf32>
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  return %sum : f32
}
// OUTPUT:
<stdin>:24:10: remark: can't vectorize: it would change the order of a float reduction
  %sum = affine.for %i = 0 to 64 iter_args(%s = %zero) -> f32 {
         ^
module {
  func.func @relu_by_columns(%arg0: memref<4x32xf32>) {
    %cst = arith.constant dense<0.000000e+00> : vector<8xf32>
    affine.for %arg1 = 0 to 4 {
      affine.for %arg2 = 0 to 32 step 8 {
        %0 = affine.vector_load %arg0[%arg1, %arg2] : memref<4x32xf32>, vector<8xf32>
        %1 = arith.cmpf olt, %0, %cst : vector<8xf32>
        %2 = arith.select %1, %cst, %0 : vector<8xi1>, vector<8xf32>
        affine.vector_store %2, %arg0[%arg1, %arg2] : memref<4x32xf32>, vector<8xf32>
      }
    }
    return
  }
  func.func @exact_sum(%arg0: memref<64xf32>, %arg1: f32) -> f32 {
    %0 = affine.for %arg2 = 0 to 64 iter_args(%arg3 = %arg1) -> (f32) {
      %1 = affine.load %arg0[%arg2] : memref<64xf32>
      %2 = arith.addf %arg3, %1 : f32
      affine.yield %2 : f32
    }
    return %0 : f32
  }
}
