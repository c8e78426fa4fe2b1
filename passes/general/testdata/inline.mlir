// RUN: opt --inline=default-pipeline= --remarks-filter=inline --verify-diagnostics
func.func private @magnitude(%x: i32, %negative: i1) -> i32 {
  cf.cond_br %negative, ^flip, ^keep
^flip:
  %0 = arith.subi %x, %x : i32
  return %0 : i32
^keep:
  return %x : i32
}
func.func private @first(%n: index, %buffer: memref<?xf32>) -> f32 {
  %0 = affine.load %buffer[symbol(%n)] : memref<?xf32>
  return %0 : f32
}
func.func @f(%x: i32, %c: i1, %buffer: memref<?xf32>) -> i32 {
  %0 = call @magnitude(%x, %c) : (i32, i1) -> i32
  affine.for %i = 0 to 4 {
    %1 = func.call @first(%i, %buffer) : (index, memref<?xf32>) -> f32 // expected-remark {{would not be valid here}}
  }
  %2 = call @f(%0, %c, %buffer) : (i32, i1, memref<?xf32>) -> i32 // expected-remark {{leads back}}
  return %2 : i32
}
// OUTPUT:
module {
  func.func private @first(%arg0: index, %arg1: memref<?xf32>) -> f32 {
    %0 = affine.load %arg1[symbol(%arg0)] : memref<?xf32>
    return %0 : f32
  }
  func.func @f(%arg0: i32, %arg1: i1, %arg2: memref<?xf32>) -> i32 {
    cf.cond_br %arg1, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %0 = arith.subi %arg0, %arg0 : i32
    cf.br ^bb3(%0 : i32)
  ^bb2:  // pred: ^bb0
    cf.br ^bb3(%arg0 : i32)
  ^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
    affine.for %arg3 = 0 to 4 {
      %3 = func.call @first(%arg3, %arg2) : (index, memref<?xf32>) -> f32
    }
    %2 = call @f(%1, %arg1, %arg2) : (i32, i1, memref<?xf32>) -> i32
    return %2 : i32
  }
}
