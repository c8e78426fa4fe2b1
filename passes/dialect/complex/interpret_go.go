package complex

// goComplex is Go's complex, which a file that imports the dialect of that name can't see.
func goComplex(re, im float64) complex128 { return complex(re, im) }
