// title: Tile a parallel loop
// look: linalg knows that its trips are independent, and scf.parallel keeps that fact through tiling.
// pass: --convert-linalg-to-parallel-loops
// pass: --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,16

!image = memref<32x64xf32>

func.func @blend(%a: !image, %b: !image) {
  linalg.add ins(%a, %b : !image, !image)
             outs(%b : !image)
  return
}
