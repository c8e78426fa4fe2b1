// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// The results of a call are those of its callee.
// expected-note @below {{the function is here}}
func.func private @g() -> i32
func.func @f() {
  // expected-error @below {{has the type () -> i64, but calls a function of type () -> i32}}
  %0 = func.call @g() : () -> i64
  return
}
