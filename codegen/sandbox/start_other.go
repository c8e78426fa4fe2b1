//go:build !linux

package sandbox

import "math"

// Available says whether this system has the sandbox.
const Available = false

// Start reports that there is no sandbox.
func Start([]byte, string) (*Process, error) { return nil, ErrUnavailable }

func ownLimit(int) (soft, hard uint64) { return math.MaxUint64, math.MaxUint64 }
