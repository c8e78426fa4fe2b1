//go:build !linux

package sandbox

// Available says whether this system has the sandbox.
const Available = false

// Start reports that there is no sandbox.
func Start([]byte, string) (*Process, error) { return nil, ErrUnavailable }

func stackLimit() int64 { return StackBytes }
