// RUN: opt --convert-to-llvm=filter-dialects=arith,scf
func.func @f() {
  return
}
// OUTPUT:
<stdin>:0:0: error: filter-dialects names 'scf', which has no conversion to the llvm dialect
exit status 1
