// RUN: opt --verify-diagnostics
// expected-error @below {{something else}}
func.func @f(%x: i3x)
// OUTPUT:
<stdin>:3:18: error: unexpected error: expected a type, but found 'i3x'
func.func @f(%x: i3x)
                 ^
<stdin>:2:1: error: expected error "something else" was not produced
// expected-error @below {{something else}}
^
exit status 1
