// RUN: opt --affine-data-copy-generate=min-dma-transfer=16
func.func @f() {
  return
}
// OUTPUT:
<stdin>: error: min-dma-transfer can't be changed: transfers of any size are made
exit status 1
