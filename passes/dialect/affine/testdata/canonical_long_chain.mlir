// RUN: run --canonicalize

// Each map uses its input twice, so one map for the whole chain would double with each op.

#mix = affine_map<(d) -> (d mod 11 * 3 + d floordiv 2)>

func.func @scramble(%x0: index) -> index {
  %x1 = affine.apply #mix(%x0)
  %x2 = affine.apply #mix(%x1)
  %x3 = affine.apply #mix(%x2)
  %x4 = affine.apply #mix(%x3)
  %x5 = affine.apply #mix(%x4)
  %x6 = affine.apply #mix(%x5)
  %x7 = affine.apply #mix(%x6)
  %x8 = affine.apply #mix(%x7)
  %x9 = affine.apply #mix(%x8)
  %x10 = affine.apply #mix(%x9)
  %x11 = affine.apply #mix(%x10)
  %x12 = affine.apply #mix(%x11)
  %x13 = affine.apply #mix(%x12)
  %x14 = affine.apply #mix(%x13)
  %x15 = affine.apply #mix(%x14)
  %x16 = affine.apply #mix(%x15)
  %x17 = affine.apply #mix(%x16)
  %x18 = affine.apply #mix(%x17)
  %x19 = affine.apply #mix(%x18)
  %x20 = affine.apply #mix(%x19)
  %x21 = affine.apply #mix(%x20)
  %x22 = affine.apply #mix(%x21)
  %x23 = affine.apply #mix(%x22)
  %x24 = affine.apply #mix(%x23)
  %x25 = affine.apply #mix(%x24)
  %x26 = affine.apply #mix(%x25)
  %x27 = affine.apply #mix(%x26)
  %x28 = affine.apply #mix(%x27)
  %x29 = affine.apply #mix(%x28)
  %x30 = affine.apply #mix(%x29)
  %x31 = affine.apply #mix(%x30)
  %x32 = affine.apply #mix(%x31)
  %x33 = affine.apply #mix(%x32)
  %x34 = affine.apply #mix(%x33)
  %x35 = affine.apply #mix(%x34)
  %x36 = affine.apply #mix(%x35)
  %x37 = affine.apply #mix(%x36)
  %x38 = affine.apply #mix(%x37)
  %x39 = affine.apply #mix(%x38)
  %x40 = affine.apply #mix(%x39)
  return %x40 : index
}

func.func @main() {
  %seed = arith.constant 1000 : index
  %result = call @scramble(%seed) : (index) -> index
  vector.print %result : index
  return
}

// OUTPUT:
23
