// title: From loops to branches
// look: Regions flatten into blocks, and loop-carried values become block arguments.
// pass: --convert-scf-to-cf
// tab: graph
// graph: control

// Counts the Collatz steps from n down to 1.
func.func @collatz(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %end:2 = scf.while (%x = %n, %count = %c0)
      : (i64, i64) -> (i64, i64) {
    %more = arith.cmpi ne, %x, %c1 : i64
    scf.condition(%more) %x, %count : i64, i64
  } do {
  ^bb0(%y: i64, %steps: i64):
    %odd = arith.trunci %y : i64 to i1
    %next = scf.if %odd -> i64 {
      %triple = arith.muli %y, %c3 : i64
      %up = arith.addi %triple, %c1 : i64
      scf.yield %up : i64
    } else {
      %half = arith.shrui %y, %c1 : i64
      scf.yield %half : i64
    }
    %total = arith.addi %steps, %c1 : i64
    scf.yield %next, %total : i64, i64
  }
  return %end#1 : i64
}

func.func @main() {
  %n = arith.constant 27 : i64
  %steps = call @collatz(%n) : (i64) -> i64
  vector.print %steps : i64
  return
}
