// RUN: run --canonicalize --convert-vector-to-llvm

func.func @far_bounds(%bound: index) {
  %mask = vector.create_mask %bound : vector<2xi1>
  call @show_mask(%mask) : (vector<2xi1>) -> ()
  return
}

func.func @show_mask(%mask: vector<2xi1>) {
  vector.print %mask : vector<2xi1>
  return
}

func.func @sum_of_negative_zeros(%v: vector<2xf32>) {
  %sum = vector.reduction <add>, %v : vector<2xf32> into f32
  vector.print %sum : f32
  return
}

func.func @two_results_by_rows(%v: vector<2x2xi8>) {
  %low, %high = arith.mului_extended %v, %v : vector<2x2xi8>
  %sum, %carry = arith.addui_extended %v, %v : vector<2x2xi8>, vector<2x2xi1>
  vector.print %high : vector<2x2xi8>
  vector.print %carry : vector<2x2xi1>
  return
}

// Only the cast says that the row is contiguous.
func.func @through_cast(%m: memref<2xi32, strided<[?]>>, %mask: vector<2xi1>) {
  %zero = arith.constant 0 : index
  %v = arith.constant dense<[6, 7]> : vector<2xi32>
  %row = memref.cast %m : memref<2xi32, strided<[?]>> to memref<2xi32>
  vector.maskedstore %row[%zero], %mask, %v : memref<2xi32>, vector<2xi1>, vector<2xi32>
  %again = affine.vector_load %row[0] : memref<2xi32>, vector<2xi32>
  vector.print %again : vector<2xi32>
  return
}

// The least index is also what marks an entry as dynamic.
func.func @least_index(%m: memref<2xi32>) {
  %least = arith.constant -9223372036854775808 : index
  %zero = arith.constant 0 : index
  %one = memref.subview %m[1] [1] [%least] : memref<2xi32> to memref<1xi32, strided<[?], offset: 1>>
  %element = memref.load %one[%zero] : memref<1xi32, strided<[?], offset: 1>>
  vector.print %element : i32
  return
}

func.func @main() {
  %above = arith.constant 0x180000000 : index
  %below = arith.constant -0xFFFFFFFF : index
  call @far_bounds(%above) : (index) -> ()
  call @far_bounds(%below) : (index) -> ()
  %zeros = arith.constant dense<-0.0> : vector<2xf32>
  call @sum_of_negative_zeros(%zeros) : (vector<2xf32>) -> ()
  %bytes = arith.constant dense<[[16, 32], [64, 128]]> : vector<2x2xi8>
  call @two_results_by_rows(%bytes) : (vector<2x2xi8>) -> ()
  %m = memref.alloca() : memref<2xi32>
  %any = memref.cast %m : memref<2xi32> to memref<2xi32, strided<[?]>>
  %all = arith.constant dense<true> : vector<2xi1>
  call @through_cast(%any, %all) : (memref<2xi32, strided<[?]>>, vector<2xi1>) -> ()
  call @least_index(%m) : (memref<2xi32>) -> ()
  return
}

// OUTPUT:
( 1, 1 )
( 0, 0 )
-0
( ( 1, 4 ), ( 16, 64 ) )
( ( 0, 0 ), ( 0, 1 ) )
( 6, 7 )
7
