package soak

import (
	"math/rand/v2"
	"strings"
)

// choices are the passes that pipelines are drawn from. None may change how floats round.
const choices = `
canonicalize
canonicalize
cse
inline
sccp
mem2reg
control-flow-sink
remove-dead-values
loop-invariant-code-motion
loop-invariant-subset-hoisting
affine-loop-tile=tile-size=3
affine-loop-tile=tile-size=8
affine-loop-unroll=unroll-factor=3
affine-loop-unroll-jam=unroll-jam-factor=2
affine-loop-fusion
affine-loop-distribute
affine-loop-interchange
affine-loop-coalescing
affine-loop-normalize
affine-loop-invariant-code-motion
affine-scalrep
affine-carry-accumulators
affine-parallelize
affine-simplify-structures
affine-raise-from-memref
affine-data-copy-generate='generate-dma=false fast-mem-space=0'
affine-super-vectorize=virtual-vector-size=4
affine-super-vectorize=virtual-vector-size=8
affine-split-vector-tails
lower-affine
scf-for-loop-peeling
scf-for-loop-specialization
scf-for-loop-range-folding
scf-for-loop-canonicalization
scf-for-to-while
scf-parallel-loop-fusion
scf-parallel-loop-tiling=parallel-loop-tile-sizes=3,2
convert-linalg-to-loops
convert-linalg-to-affine-loops
convert-linalg-to-parallel-loops
linalg-generalize-named-ops
linalg-fuse-elementwise-ops
linalg-fold-unit-extent-dims
fold-tensor-subset-ops
one-shot-bufferize
buffer-loop-hoisting
promote-buffers-to-stack
convert-vector-to-scf
vector-split-transfers
vector-hoist-transfers
vector-drop-unit-dims
lower-vectors
linalg-specialize-generic-ops
linalg-decompose
linalg-tile=tile-sizes=2,3
linalg-tile-and-fuse=tile-sizes=3,2
vector-unroll=vector-bits=128
linalg-vectorize
eliminate-empty-tensors
arith-expand
arith-unsigned-when-equivalent
int-range-optimizations
int-range-optimizations
fold-memref-alias-ops
affine-fold-memref-alias-ops
expand-strided-metadata
normalize-memrefs
sroa
`

// Pipeline returns the passes for a seed, and whether -O follows them.
func Pipeline(seed uint64) (passes string, optimize bool) {
	random, all := rand.New(rand.NewPCG(seed, 1)), strings.Split(strings.TrimSpace(choices), "\n")
	count := 1 + random.IntN(6)
	optimize = random.IntN(2) == 0
	if optimize {
		count = random.IntN(2) * random.IntN(3)
	}
	for range count {
		passes += " --" + all[random.IntN(len(all))]
	}
	return strings.TrimSpace(passes), optimize
}
