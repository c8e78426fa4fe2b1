// RUN: opt --patterns=%S/foreign.pdll --apply-patterns
// A body in C++ may mean something else than the built-in of its name.
module {}

// OUTPUT:
../../ir/pdll/testdata/foreign.pdll:1:27: error: irscope runs no C++: write this body in PDLL, or leave it out to declare a built-in
Constraint IsOne(a: Attr) [{ return success(isOdd(a)); }];
                          ^
exit status 1
