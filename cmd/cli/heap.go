package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// firstCollection is the size of heap at which a batch command first
	// collects garbage. Most of what a compilation allocates stays alive, so an
	// earlier collection would free little.
	firstCollection = 400 << 20
	// Between later ones the heap may grow by laterGrowth percent, or else up to
	// laterCollection: the interpreter makes much garbage and keeps little.
	laterGrowth     = 20
	laterCollection = 64 << 20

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
	collectAt(firstCollection, sourceBytes)
}

// collectAt sets the size of heap for the next collection, given how much is alive, and arranges to hear of it.
func collectAt(goal, live int) {
	debug.SetGCPercent(max(100*goal/max(minimumHeap, live)-100, laterGrowth))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		alive := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(alive)
		collectAt(laterCollection, int(alive[0].Value.Uint64()))
	}, struct{}{})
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
