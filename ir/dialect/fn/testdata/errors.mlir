// RUN: opt --split-input-file --verify-diagnostics

func.func @unknown_callee() {
  // expected-error @+1 {{refers to @missing, but no func.func has that name}}
  call @missing() : () -> ()
  return
}

// -----
func.func private @takes_float(f32)
func.func @wrong_argument(%x: i32) {
  // expected-error @+1 {{has the type (i32) -> (), but calls a function of type (f32) -> ()}}
  call @takes_float(%x) : (i32) -> ()
  return
}

// -----
func.func @wrong_indirect_argument(%f: (f32) -> (), %x: i32) {
  // expected-error @+1 {{but calls a function of type (f32) -> ()}}
  "func.call_indirect"(%f, %x) : ((f32) -> (), i32) -> ()
  return
}

// -----
func.func @unknown_constant() {
  // expected-error @+1 {{refers to @missing, but no func.func has that name}}
  %0 = func.constant @missing : () -> ()
  return
}

// -----
func.func @mistyped_constant() {
  // expected-error @+1 {{has the type () -> i32, but @mistyped_constant is () -> ()}}
  %0 = func.constant @mistyped_constant : () -> i32
  return
}

// -----
func.func @wrong_result(%x: i32) -> f32 {
// expected-error @+1 {{but @wrong_result is declared to return}}
  return %x : i32
}

// -----
// expected-error @+1 {{has 'aligned' on an argument or result}}
func.func private @bare_attribute(i32 {aligned})

// -----
// expected-error @+1 {{has 1 dictionaries in 'arg_attrs', but its signature needs 0}}
"func.func"() <{sym_name = "f", function_type = () -> (), arg_attrs = [{}]}> ({
  func.return
}) : () -> ()

// -----
// expected-error @+1 {{but its entry block has arguments}}
"func.func"() <{sym_name = "f", function_type = (i32) -> ()}> ({
  func.return
}) : () -> ()
