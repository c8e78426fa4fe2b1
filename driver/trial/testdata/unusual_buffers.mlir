// RUN: check
// Any stride may be the dynamic one, a bitcast shares its bytes, and a bare pointer is a buffer.
func.func @columns(%m: memref<?x3xi8, strided<[1, ?]>>) -> i8 {
  %one = arith.constant 1 : index
  %x = memref.load %m[%one, %one] : memref<?x3xi8, strided<[1, ?]>>
  return %x : i8
}
func.func @bits(%m: memref<2xi32>) -> f32 {
  %one = arith.constant 1 : index
  %floats = arith.bitcast %m : memref<2xi32> to memref<2xf32>
  %x = memref.load %floats[%one] : memref<2xf32>
  return %x : f32
}
memref.global "private" @table : memref<2x2xi16> = dense<[[1, 2], [3, 4]]>
func.func @bare() -> memref<2x2xi16> attributes {llvm.bareptr} {
  %m = memref.alloc() : memref<2x2xi16>
  %table = memref.get_global @table : memref<2x2xi16>
  memref.copy %table, %m : memref<2x2xi16> to memref<2x2xi16>
  return %m : memref<2x2xi16>
}
// OUTPUT:
input: runs on 37 inputs
convert-to-llvm: agrees on 37 inputs
