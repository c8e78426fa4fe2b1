// RUN: opt --sroa --mem2reg
func.func @f(%a: i32, %b: i32, %c: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pair = memref.alloca() : memref<2xi32>
  memref.store %a, %pair[%c0] : memref<2xi32>
  memref.store %b, %pair[%c1] : memref<2xi32>
  cf.cond_br %c, ^copy, ^done
^copy:
  %second = memref.load %pair[%c1] : memref<2xi32>
  memref.store %second, %pair[%c0] : memref<2xi32>
  cf.br ^done
^done:
  %0 = memref.load %pair[%c0] : memref<2xi32>
  %1 = memref.load %pair[%c1] : memref<2xi32>
  return %0, %1 : i32, i32
}
// OUTPUT:
module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: i1) -> (i32, i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    cf.cond_br %arg2, ^bb1, ^bb2(%arg0 : i32)
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%arg1 : i32)
  ^bb2(%0: i32):  // 2 preds: ^bb0, ^bb1
    return %0, %arg1 : i32, i32
  }
}
