package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the size of heap at which a batch command first collects
// garbage. Nearly all that a compilation allocates stays alive, so an earlier
// collection would free nothing.
const firstCollection = 256 << 20

// prepareHeap tunes the runtime for compiling a source of some size, once.
func prepareHeap(sourceBytes int) {
	const largeSource, heapPerByte, minimumHeap = 512 << 10, 100, 4 << 20
	if os.Getenv("GOGC") != "" {
		return
	}
	if sourceBytes > largeSource {
		// Faulting in small pages would take a sixth of the time. The heap reuses this range.
		preferHugePages(make([]byte, min(heapPerByte*sourceBytes, 1<<30)))
		runtime.GC()
	}
	debug.SetGCPercent(100 * firstCollection / max(minimumHeap, sourceBytes))
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, 100)
}
