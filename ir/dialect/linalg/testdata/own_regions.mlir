// RUN: opt --mlir-print-local-scope
// Where a name implies another region, or none, only the generic form can be read back.
!rows = memref<2xvector<4xf32>>
func.func @f(%a: !rows, %n: memref<2xi32>, %x: memref<2xf32>, %v: vector<4xf32>) {
  "linalg.add"(%a, %a, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%p: vector<4xf32>, %q: vector<4xf32>, %out: vector<4xf32>):
    %sum = arith.addf %p, %q : vector<4xf32>
    linalg.yield %sum : vector<4xf32>
  }) : (!rows, !rows, !rows) -> ()
  "linalg.abs"(%n, %n) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%p: i32, %out: i32):
    %size = math.absi %p : i32
    linalg.yield %size : i32
  }) : (memref<2xi32>, memref<2xi32>) -> ()
  "linalg.add"(%x, %x, %x) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%p: f32, %q: f32, %out: f32):
    %difference = arith.subf %p, %q : f32
    linalg.yield %difference : f32
  }) : (memref<2xf32>, memref<2xf32>, memref<2xf32>) -> ()
  linalg.copy ins(%n : memref<2xi32>) outs(%x : memref<2xf32>)
  linalg.fill ins(%v : vector<4xf32>) outs(%a : !rows)
  return
}
// OUTPUT:
module {
  func.func @f(%arg0: memref<2xvector<4xf32>>, %arg1: memref<2xi32>, %arg2: memref<2xf32>, %arg3: vector<4xf32>) {
    "linalg.add"(%arg0, %arg0, %arg0) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg4: vector<4xf32>, %arg5: vector<4xf32>, %arg6: vector<4xf32>):
      %0 = arith.addf %arg4, %arg5 : vector<4xf32>
      linalg.yield %0 : vector<4xf32>
    }) : (memref<2xvector<4xf32>>, memref<2xvector<4xf32>>, memref<2xvector<4xf32>>) -> ()
    "linalg.abs"(%arg1, %arg1) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg4: i32, %arg5: i32):
      %0 = math.absi %arg4 : i32
      linalg.yield %0 : i32
    }) : (memref<2xi32>, memref<2xi32>) -> ()
    "linalg.add"(%arg2, %arg2, %arg2) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg4: f32, %arg5: f32, %arg6: f32):
      %0 = arith.subf %arg4, %arg5 : f32
      linalg.yield %0 : f32
    }) : (memref<2xf32>, memref<2xf32>, memref<2xf32>) -> ()
    linalg.copy ins(%arg1 : memref<2xi32>) outs(%arg2 : memref<2xf32>)
    linalg.fill ins(%arg3 : vector<4xf32>) outs(%arg0 : memref<2xvector<4xf32>>)
    return
  }
}
