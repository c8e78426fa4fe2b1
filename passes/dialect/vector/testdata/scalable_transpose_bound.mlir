// RUN: check --convert-vector-to-scf=lower-scalable
// A mask's bound may exceed the number of rows, so it can't be the number of trips.
func.func @columns(%v: vector<2x[2]xi8>, %m: memref<16x2xi8>, %rows: index) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %t = vector.transpose %v, [1, 0] : vector<2x[2]xi8> to vector<[2]x2xi8>
  %mask = vector.create_mask %rows, %two : vector<[2]x2xi1>
  vector.transfer_write %t, %m[%zero, %zero], %mask {in_bounds = [true, true]} : vector<[2]x2xi8>, memref<16x2xi8>
  return
}
// OUTPUT:
input: runs on 103 inputs
convert-vector-to-scf: agrees on 103 inputs
