// RUN: check
// The interpreter runs each function after every step of the automatic lowering.
func.func @divisions(%a: i8, %b: i8) -> (i32, i32, i32, index, index, index) {
  %one = arith.constant 1 : i8
  %odd = arith.ori %b, %one : i8
  %n = arith.extsi %a : i8 to i32
  %m = arith.extsi %odd : i8 to i32
  %0 = arith.ceildivsi %n, %m : i32
  %1 = arith.floordivsi %n, %m : i32
  %2 = arith.ceildivui %n, %m : i32
  %i = index.casts %n : i32 to index
  %j = index.casts %m : i32 to index
  %3 = index.ceildivs %i, %j
  %4 = index.floordivs %i, %j
  %5 = index.ceildivu %i, %j
  return %0, %1, %2, %3, %4, %5 : i32, i32, i32, index, index, index
}
func.func @wide(%a: i32, %b: i32) -> (i32, i32, i32, i1) {
  %low, %high = arith.mulsi_extended %a, %b : i32
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  return %low, %high, %sum, %carry : i32, i32, i32, i1
}
func.func @powers(%a: i32) -> (vector<3xi32>, vector<3xf32>) {
  %bases = arith.constant dense<[-1, 2, 3]> : vector<3xi32>
  %floats = arith.constant dense<[-1.0, 2.0, 0.5]> : vector<3xf32>
  %seven = arith.constant 7 : i32
  %small = arith.remsi %a, %seven : i32
  %exponents = vector.broadcast %small : i32 to vector<3xi32>
  %0 = math.ipowi %bases, %exponents : vector<3xi32>
  %1 = math.fpowi %floats, %exponents : vector<3xf32>, vector<3xi32>
  return %0, %1 : vector<3xi32>, vector<3xf32>
}
func.func private @as_unranked(%m: memref<2x3xi32>, %shape: memref<?xi32>) -> memref<*xi32> {
  %reshaped = memref.reshape %m(%shape) : (memref<2x3xi32>, memref<?xi32>) -> memref<*xi32>
  return %reshaped : memref<*xi32>
}
memref.global "private" constant @shape : memref<2xi32> = dense<[3, 2]>
memref.global "private" @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @views(%x: i32) -> (i32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %shape = memref.get_global @shape : memref<2xi32>
  %sizes = memref.cast %shape : memref<2xi32> to memref<?xi32>
  %unranked = call @as_unranked(%table, %sizes) : (memref<2x3xi32>, memref<?xi32>) -> memref<*xi32>
  %rank = memref.rank %unranked : memref<*xi32>
  %rows = memref.dim %unranked, %c0 : memref<*xi32>
  %ranked = memref.cast %unranked : memref<*xi32> to memref<3x2xi32>
  %turned = memref.transpose %ranked (i, j) -> (j, i) : memref<3x2xi32> to memref<2x3xi32, strided<[1, 2]>>
  %copy = memref.alloc() {alignment = 64} : memref<2x3xi32>
  memref.copy %turned, %copy : memref<2x3xi32, strided<[1, 2]>> to memref<2x3xi32>
  %old = memref.atomic_rmw addi %x, %copy[%c0, %c1] : (i32, memref<2x3xi32>) -> i32
  %new = memref.load %copy[%c0, %c1] : memref<2x3xi32>
  memref.dealloc %copy : memref<2x3xi32>
  return %new, %rank, %rows : i32, index, index
}
// OUTPUT:
input: runs on 202 inputs
convert-math-to-funcs: agrees on 202 inputs
convert-scf-to-cf: agrees on 202 inputs
convert-to-llvm: agrees on 202 inputs
