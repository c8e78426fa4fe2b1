// RUN: opt

// A sequence's ops may leave out their dialect, and are printed without it. A number in a list keeps its type.
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %0 = apply_registered_pass "linalg-tile" with options = {"tile-sizes" = [4, 8], "loop-type" = "for"} to %root
    : (!transform.any_op) -> !transform.any_op
  transform.print %0 : !transform.any_op
}

// OUTPUT:
module {
  transform.sequence  failures(propagate) {
  ^bb0(%arg0: !transform.any_op):
    %0 = apply_registered_pass "linalg-tile" with options = {"loop-type" = "for", "tile-sizes" = [4 : i64, 8 : i64]} to %arg0 : (!transform.any_op) -> !transform.any_op
    print %0 : !transform.any_op
  }
}
