// title: Tile a transpose
// topic: Loops
// look: Two loops become four. 32 does not divide 100, so the inner bounds take a minimum.
// pass: --affine-loop-tile=tile-size=32

!matrix = memref<100x100xf32>

func.func @transpose(%a: !matrix, %b: !matrix) {
  affine.for %i = 0 to 100 {
    affine.for %j = 0 to 100 {
      %x = affine.load %a[%i, %j] : !matrix
      affine.store %x, %b[%j, %i] : !matrix
    }
  }
  return
}
