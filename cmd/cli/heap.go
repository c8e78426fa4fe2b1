package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstCollection is the size of heap at which a batch command first
	// collects garbage. Most of what a compilation allocates stays alive, so an
	// earlier collection would free little.
	firstCollection = 400 << 20
	// laterGrowth is by how many percent the heap may grow between later ones.
	laterGrowth = 20

	largeSource = 512 << 10
	minimumHeap = 4 << 20
)

// prepareHeap tunes the runtime for compiling a source of some size, once.
func prepareHeap(sourceBytes int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	if sourceBytes > largeSource {
		debug.SetGCPercent(-1)
		reserveHugePages(min(100*sourceBytes, firstCollection))
	}
	debug.SetGCPercent(max(100*firstCollection/max(minimumHeap, sourceBytes)-100, laterGrowth))
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, laterGrowth)
}

// reserveHugePages marks memory that the heap will then reuse: faulting it in
// by small pages would take a sixth of a compilation's time. It goes piece by
// piece, since the runtime clears the whole of one that overlaps used memory.
func reserveHugePages(bytes int) {
	const piece = 8 << 20
	for range bytes / piece {
		preferHugePages(make([]byte, piece))
	}
	runtime.GC()
}
