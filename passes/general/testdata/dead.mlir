// RUN: opt --duplicate-function-elimination --symbol-privatize=exclude=f --symbol-dce --remove-dead-values --control-flow-sink --print-op-stats
func.func @unused() { return }
func.func @both(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.muli %b, %b : i32
  return %a, %0 : i32, i32
}
func.func @twin(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.muli %b, %b : i32
  return %a, %0 : i32, i32
}
func.func @f(%a: i32, %c: i1) -> i32 {
  %0:2 = call @twin(%a, %a) : (i32, i32) -> (i32, i32)
  %rarely = arith.addi %a, %a : i32
  %1 = scf.if %c -> i32 { scf.yield %rarely : i32 } else { scf.yield %0#0 : i32 }
  return %1 : i32
}
// OUTPUT:
Operations encountered:
-----------------------
    arith.addi   , 1
  builtin.module , 1
     func.call   , 1
     func.func   , 2
     func.return , 2
      scf.if     , 1
      scf.yield  , 2
module {
  func.func private @both(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
  func.func @f(%arg0: i32, %arg1: i1) -> i32 {
    %0 = call @both(%arg0) : (i32) -> i32
    %1 = scf.if %arg1 -> (i32) {
      %2 = arith.addi %arg0, %arg0 : i32
      scf.yield %2 : i32
    } else {
      scf.yield %0 : i32
    }
    return %1 : i32
  }
}
