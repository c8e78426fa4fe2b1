// RUN: opt --arith-expand --convert-to-llvm

// What makes a value a symbol within a loop stays until the affine ops are lowered. All else is converted.
func.func @f(%m: memref<?xindex>, %n: index) {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  affine.for %i = 0 to 4 {
    %third = arith.divui %n, %three : index
    affine.store %n, %m[symbol(%third)] : memref<?xindex>
    %two = arith.constant 2 : index
    %size = memref.dim %m, %zero : memref<?xindex>
    %half = arith.ceildivsi %size, %two : index
    %larger = arith.maxsi %n, %two : index
    %square = arith.muli %i, %i : index
    %one = affine.apply affine_map<(d) -> (d + 1)>(%zero)
    affine.store %square, %m[%one] : memref<?xindex>
    affine.for %j = 0 to %half {
      affine.store %square, %m[%j + symbol(%larger)] : memref<?xindex>
    }
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 1)>
module {
  llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64) {
    %0 = builtin.unrealized_conversion_cast %arg5 : i64 to index
    %1 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %2 = llvm.insertvalue %arg0, %1[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %3 = llvm.insertvalue %arg1, %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %4 = llvm.insertvalue %arg2, %3[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %5 = llvm.insertvalue %arg3, %4[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %6 = llvm.insertvalue %arg4, %5[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %7 = builtin.unrealized_conversion_cast %6 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<?xindex>
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    affine.for %arg6 = 0 to 4 {
      %8 = builtin.unrealized_conversion_cast %arg6 : index to i64
      %9 = arith.divui %0, %c3 : index
      affine.store %0, %7[symbol(%9)] : memref<?xindex>
      %c2 = arith.constant 2 : index
      %dim = memref.dim %7, %c0 : memref<?xindex>
      %10 = arith.ceildivsi %dim, %c2 : index
      %11 = arith.maxsi %0, %c2 : index
      %12 = llvm.mul %8, %8 : i64
      %13 = builtin.unrealized_conversion_cast %12 : i64 to index
      %14 = affine.apply #map(%c0)
      affine.store %13, %7[%14] : memref<?xindex>
      affine.for %arg7 = 0 to %10 {
        affine.store %13, %7[%arg7 + symbol(%11)] : memref<?xindex>
      }
    }
    llvm.return
  }
}
