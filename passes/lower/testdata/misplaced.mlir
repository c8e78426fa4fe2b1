// RUN: opt --convert-to-llvm --reconcile-unrealized-casts --lower-affine --remarks-filter=reconcile --mlir-print-skip-regions
// lower-affine comes too late, and the remark on the cast says so.
func.func @f(%n: index) {
  affine.for %i = 0 to %n {
  }
  return
}
// OUTPUT:
<stdin>:3:14: remark: stays: 'affine.for' on line 4 is not lowered; run --lower-affine before the conversions to llvm, or them again after it
func.func @f(%n: index) {
             ^
module {...}
