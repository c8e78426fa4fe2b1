//go:build unix

package cli

import "syscall"

// lowerPriority lets other processes go first. On Linux each thread has a priority
// of its own, and only a process group reaches them all. It is a courtesy, so it may fail.
func lowerPriority() {
	const niceness = 15
	if syscall.Setpgid(0, 0) == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, niceness)
	}
}
