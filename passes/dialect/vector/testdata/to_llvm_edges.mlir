// RUN: opt --convert-vector-to-llvm

// LLVM has no arithmetic on this format.
func.func @reduction(%x: vector<4xf8E4M3FN>, %mask: vector<4xi1>) -> (f8E4M3FN, f8E4M3FN) {
  %0 = vector.reduction <add>, %x : vector<4xf8E4M3FN> into f8E4M3FN
  %1 = vector.mask %mask {
    vector.reduction <add>, %x : vector<4xf8E4M3FN> into f8E4M3FN
  } : vector<4xi1> -> f8E4M3FN
  return %0, %1 : f8E4M3FN, f8E4M3FN
}

// The first row of the second operand follows the last of the first.
func.func @shuffle(%x: vector<2x2xf32>, %y: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.shuffle %x, %y [1, 2] : vector<2x2xf32>, vector<2x2xf32>
  return %0 : vector<2x2xf32>
}

// An unsigned integer is printed as one.
func.func @f(%x: ui8) {
  vector.print %x : ui8
  return
}

// The runtime prints no more than 64 bits.
func.func @f_2(%x: i128) {
  vector.print %x : i128
  return
}

// A masked row needs adjacent elements.
func.func @maskedload(%m: memref<?xf32, strided<[2]>>, %i: index, %mask: vector<1xi1>, %x: vector<1xf32>) -> vector<1xf32> {
  %0 = vector.maskedload %m[%i], %mask, %x : memref<?xf32, strided<[2]>>, vector<1xi1>, vector<1xf32> into vector<1xf32>
  return %0 : vector<1xf32>
}

// One element needs no neighbour.
func.func @load(%m: memref<?xf32, strided<[2]>>, %i: index) -> vector<1xf32> {
  %0 = vector.load %m[%i] : memref<?xf32, strided<[2]>>, vector<1xf32>
  return %0 : vector<1xf32>
}

// So does a scalable one, however short.
func.func @maskedload_2(%m: memref<?xf32, strided<[2]>>, %i: index, %mask: vector<[1]xi1>, %x: vector<[1]xf32>)
    -> vector<[1]xf32> {
  %0 = vector.maskedload %m[%i], %mask, %x : memref<?xf32, strided<[2]>>, vector<[1]xi1>, vector<[1]xf32> into vector<[1]xf32>
  return %0 : vector<[1]xf32>
}

// OUTPUT:
module {
  llvm.func @printNewline()
  llvm.func @printU64(i64)
  func.func @reduction(%arg0: vector<4xf8E4M3FN>, %arg1: vector<4xi1>) -> (f8E4M3FN, f8E4M3FN) {
    %0 = vector.reduction <add>, %arg0 : vector<4xf8E4M3FN> into f8E4M3FN
    %1 = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<4xf8E4M3FN> into f8E4M3FN } : vector<4xi1> -> f8E4M3FN
    return %0, %1 : f8E4M3FN, f8E4M3FN
  }
  func.func @shuffle(%arg0: vector<2x2xf32>, %arg1: vector<2x2xf32>) -> vector<2x2xf32> {
    %0 = builtin.unrealized_conversion_cast %arg1 : vector<2x2xf32> to !llvm.array<2 x vector<2xf32>>
    %1 = builtin.unrealized_conversion_cast %arg0 : vector<2x2xf32> to !llvm.array<2 x vector<2xf32>>
    %2 = llvm.mlir.poison : !llvm.array<2 x vector<2xf32>>
    %3 = llvm.extractvalue %1[1] : !llvm.array<2 x vector<2xf32>> 
    %4 = llvm.insertvalue %3, %2[0] : !llvm.array<2 x vector<2xf32>> 
    %5 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<2xf32>> 
    %6 = llvm.insertvalue %5, %4[1] : !llvm.array<2 x vector<2xf32>> 
    %7 = builtin.unrealized_conversion_cast %6 : !llvm.array<2 x vector<2xf32>> to vector<2x2xf32>
    return %7 : vector<2x2xf32>
  }
  func.func @f(%arg0: ui8) {
    %0 = builtin.unrealized_conversion_cast %arg0 : ui8 to i8
    %1 = arith.extui %0 : i8 to i64
    llvm.call @printU64(%1) : (i64) -> ()
    llvm.call @printNewline() : () -> ()
    return
  }
  func.func @f_2(%arg0: i128) {
    vector.print %arg0 : i128
    return
  }
  func.func @maskedload(%arg0: memref<?xf32, strided<[2]>>, %arg1: index, %arg2: vector<1xi1>, %arg3: vector<1xf32>) -> vector<1xf32> {
    %0 = vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<?xf32, strided<[2]>>, vector<1xi1>, vector<1xf32> into vector<1xf32>
    return %0 : vector<1xf32>
  }
  func.func @load(%arg0: memref<?xf32, strided<[2]>>, %arg1: index) -> vector<1xf32> {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %1 = builtin.unrealized_conversion_cast %arg0 : memref<?xf32, strided<[2]>> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %3 = llvm.mlir.constant(2 : index) : i64
    %4 = llvm.mul %0, %3 : i64
    %5 = llvm.getelementptr %2[%4] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %6 = llvm.load %5 {alignment = 4 : i64} : !llvm.ptr -> vector<1xf32>
    return %6 : vector<1xf32>
  }
  func.func @maskedload_2(%arg0: memref<?xf32, strided<[2]>>, %arg1: index, %arg2: vector<[1]xi1>, %arg3: vector<[1]xf32>) -> vector<[1]xf32> {
    %0 = vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<?xf32, strided<[2]>>, vector<[1]xi1>, vector<[1]xf32> into vector<[1]xf32>
    return %0 : vector<[1]xf32>
  }
}
