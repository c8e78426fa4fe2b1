// RUN: run --engine=interp
// A vector may be updated in place only if nothing else reads it, on this trip or a later one.
func.func @main() {
  %zeros = arith.constant dense<0> : vector<3xindex>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %outside = vector.insert %c1, %zeros[2] : index into vector<3xindex>
  scf.for %i = %c0 to %c2 step %c1 {
    %shared = vector.insert %c2, %outside[%i] : index into vector<3xindex>
    %private = vector.insert %i, %shared[2] : index into vector<3xindex>
    %last = vector.insert %c1, %private[%i] : index into vector<3xindex>
    vector.print %shared : vector<3xindex>
    vector.print %last : vector<3xindex>
  }
  return
}
// OUTPUT:
( 2, 0, 1 )
( 1, 0, 0 )
( 0, 2, 1 )
( 0, 1, 1 )
