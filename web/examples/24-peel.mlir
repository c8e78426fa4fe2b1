// title: Peel the last trip
// look: The partial trip moves to a loop of its own, and the minimum in the main loop becomes 8.
// pass: --scf-for-loop-peeling
// pass: --canonicalize
// step: scf-for-loop-peeling

#left = affine_map<(i)[n] -> (8, n - i)>

func.func private @work(index, index)

func.func @chunks(%n: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %n step %c8 {
    %size = affine.min #left(%i)[%n]
    func.call @work(%i, %size)
      : (index, index) -> ()
  }
  return
}
