// RUN: run --convert-cf-to-llvm
// The block in which the assertion fails gives the region no result.
func.func @main() {
  %holds = arith.constant true
  %r = scf.execute_region -> i32 {
    cf.assert %holds, "it holds"
    %five = arith.constant 5 : i32
    scf.yield %five : i32
  }
  vector.print %r : i32
  return
}
// OUTPUT:
5
