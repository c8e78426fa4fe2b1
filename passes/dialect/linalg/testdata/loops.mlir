// RUN: opt --convert-linalg-to-affine-loops
func.func @matvec(%a: memref<?x4xi8>, %x: memref<4xi8>, %y: memref<?xi32>) {
  linalg.matvec ins(%a, %x : memref<?x4xi8>, memref<4xi8>) outs(%y : memref<?xi32>)
  return
}
func.func @window(%in: memref<9xf32>, %taps: memref<2xf32>, %out: memref<8xf32>) {
  linalg.conv_1d ins(%in, %taps : memref<9xf32>, memref<2xf32>) outs(%out : memref<8xf32>)
  return
}
// OUTPUT:
#map = affine_map<(d0, d1) -> (d0 + d1)>
module {
  func.func @matvec(%arg0: memref<?x4xi8>, %arg1: memref<4xi8>, %arg2: memref<?xi32>) {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?x4xi8>
    affine.for %arg3 = 0 to %dim {
      affine.for %arg4 = 0 to 4 {
        %0 = affine.load %arg0[%arg3, %arg4] : memref<?x4xi8>
        %1 = affine.load %arg1[%arg4] : memref<4xi8>
        %2 = affine.load %arg2[%arg3] : memref<?xi32>
        %3 = arith.extsi %0 : i8 to i32
        %4 = arith.extsi %1 : i8 to i32
        %5 = arith.muli %3, %4 : i32
        %6 = arith.addi %2, %5 : i32
        affine.store %6, %arg2[%arg3] : memref<?xi32>
      }
    }
    return
  }
  func.func @window(%arg0: memref<9xf32>, %arg1: memref<2xf32>, %arg2: memref<8xf32>) {
    affine.for %arg3 = 0 to 8 {
      affine.for %arg4 = 0 to 2 {
        %0 = affine.apply #map(%arg3, %arg4)
        %1 = affine.load %arg0[%0] : memref<9xf32>
        %2 = affine.load %arg1[%arg4] : memref<2xf32>
        %3 = affine.load %arg2[%arg3] : memref<8xf32>
        %4 = arith.mulf %1, %2 : f32
        %5 = arith.addf %3, %4 : f32
        affine.store %5, %arg2[%arg3] : memref<8xf32>
      }
    }
    return
  }
}
