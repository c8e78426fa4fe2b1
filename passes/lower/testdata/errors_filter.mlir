// RUN: opt --convert-to-llvm=filter-dialects=arith,scf
func.func @f() {
  return
}
// OUTPUT:
<stdin>: error: filter-dialects names 'scf', which has no conversion to the llvm dialect
exit status 1
