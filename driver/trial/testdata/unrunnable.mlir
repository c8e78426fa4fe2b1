// RUN: check --canonicalize
func.func private @elsewhere(i32)
func.func @main() {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  call @elsewhere(%two) : (i32) -> ()
  return
}
// OUTPUT:
input: could not run, because 'func.call' op calls @elsewhere, which has no body and is not in the runtime library (line 6)
canonicalize: could not run, because 'func.call' op calls @elsewhere, which has no body and is not in the runtime library (line 6)
irscope check: error: 2 steps could not be checked
exit status 1
