package ir

// A Table attaches a T to kinds of op from outside their dialects, as MLIR's external models do.
// An engine declares the T, dialects fill tables of it, and a registry of passes gathers them.
type Table[T any] map[*OpDef]T
