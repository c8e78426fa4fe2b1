// title: Calls and recursion
// look: The call graph has a cycle. In the assembly, see which registers survive each call.
// tab: graph
// graph: calls

func.func @fib(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %small = arith.cmpi sle, %n, %one : i64
  %r = scf.if %small -> i64 {
    scf.yield %n : i64
  } else {
    %n1 = arith.subi %n, %one : i64
    %n2 = arith.subi %n1, %one : i64
    %a = func.call @fib(%n1) : (i64) -> i64
    %b = func.call @fib(%n2) : (i64) -> i64
    %sum = arith.addi %a, %b : i64
    scf.yield %sum : i64
  }
  return %r : i64
}

func.func @main() {
  %n = arith.constant 30 : i64
  %r = call @fib(%n) : (i64) -> i64
  vector.print %r : i64
  return
}
