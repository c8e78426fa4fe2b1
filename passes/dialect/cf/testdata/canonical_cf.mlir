// RUN: opt --canonicalize=region-simplify=aggressive
func.func @diamond(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
^right:
  %1 = arith.muli %b, %b : i32
  return %1 : i32
}
func.func @switch(%a: i32) -> i32 {
  %flag = arith.constant 2 : i32
  cf.switch %flag : i32, [default: ^spin, 2: ^done(%a : i32)]
^spin:
  cf.br ^spin
^done(%result: i32):
  return %result : i32
}
// OUTPUT:
module {
  func.func @diamond(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %0 = arith.select %arg0, %arg1, %arg2 : i32
    %1 = arith.muli %0, %0 : i32
    return %1 : i32
  }
  func.func @switch(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
}
