// RUN: run --engine=interp -O --linalg-tile-and-fuse=tile-sizes=3,2 --linalg-tile=tile-sizes=2,3
// The offsets of the inner tiles start as symbols, and turn out to vary with the outer loops.
#same = affine_map<(i, j) -> (i, j)>
#turned = affine_map<(i, j) -> (j, i)>
func.func @copy() {
  %a = arith.constant dense<1> : tensor<6x6xi32>
  %b = arith.constant dense<1> : tensor<6x6xi32>
  %0 = linalg.generic {indexing_maps = [#same, #turned, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<6x6xi32>, tensor<6x6xi32>) outs(%a : tensor<6x6xi32>) {
  ^bb0(%x: i32, %y: i32, %out: i32):
    linalg.yield %x : i32
  } -> tensor<6x6xi32>
  return
}
func.func @main() {
  call @copy() : () -> ()
  vector.print str "done\n"
  return
}
// OUTPUT:
done
