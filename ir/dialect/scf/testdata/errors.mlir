// RUN: opt --split-input-file --verify-diagnostics
func.func @yields_another_type(%n: index, %x: f32) {
  // expected-error @+1 {{passes on values of types [index] where [f32] are expected}}
  %y = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 {
    scf.yield %i : index
  }
  return
}
// -----
func.func @case_twice(%n: index) {
  // expected-error @+1 {{has the case 1 twice}}
  scf.index_switch %n
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @no_combiner(%n: index) {
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{has 1 operand, but 0 regions}}
    "scf.reduce"(%i) : (index) -> ()
  }
  return
}
