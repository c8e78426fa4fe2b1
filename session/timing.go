package session

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/session/api"
)

// Two timings always differ, even of one program. So a difference counts only between different code, and only if it
// is more than all that chance explains: the start of a process, how much each program's own runs varied, and a share
// of the time for whatever else the machine was doing.

// A program is timed up to maxRepeats times, until repeatTime has passed.
const (
	maxRepeats = 5
	repeatTime = 300 * time.Millisecond
)

const (
	startNoise = 5 * time.Millisecond
	noiseShare = 0.2
)

// timeRuns runs a short program several times. It returns their microseconds, the best first.
func timeRuns(start launch) (returned ir.Attr, times []int64, err error) {
	first := time.Now()
	for range maxRepeats {
		began := time.Now()
		returned, err = start()
		times = append(times, time.Since(began).Microseconds())
		if err != nil || time.Since(first) >= repeatTime {
			break
		}
	}
	slices.Sort(times)
	return returned, times, err
}

// digest is equal for programs with the same instructions and data.
func digest(program *codegen.Program) string {
	hash := sha256.New()
	for _, line := range program.Assembly(codegen.Intel) {
		fmt.Fprintln(hash, line.Text)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// compareTimings returns how many times faster a is than b, or 0 if chance may explain the difference.
func compareTimings(a, b api.Timing) (sameCode bool, speedup float64) {
	if a.Code == b.Code {
		return true, 0
	}
	faster, slower := min(a.Best, b.Best), max(a.Best, b.Best)
	variation := (a.Median - a.Best) + (b.Median - b.Best)
	noise := startNoise.Microseconds() + 2*variation + int64(noiseShare*float64(faster))
	if slower-faster <= noise {
		return false, 0
	}
	return false, float64(b.Best) / float64(max(a.Best, 1))
}
