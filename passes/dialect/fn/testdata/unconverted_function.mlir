// RUN: opt --convert-func-to-llvm
// A function that takes a tensor stays, so its results must not be packed into a struct.
func.func @both(%t: tensor<2xi8>, %x: i8) -> (i8, i8) {
  return %x, %x : i8, i8
}
// OUTPUT:
module {
  func.func @both(%arg0: tensor<2xi8>, %arg1: i8) -> (i8, i8) {
    return %arg1, %arg1 : i8, i8
  }
}
