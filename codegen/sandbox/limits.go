package sandbox

import "time"

// The resources that the child limits, as Linux numbers them.
const limitCPU, limitFileSize, limitStack, limitCore, limitAddressSpace = 0, 1, 3, 4, 9

// Afford returns as much of some time and memory as a child can have. It inherits
// the limits of this process, such as those of ulimit, and may only lower them.
func Afford(wanted time.Duration, memory int64) (time.Duration, int64) {
	// The kernel kills at its limit without a word, so the parent must interrupt the child sooner.
	const notice = 500 * time.Millisecond
	if seconds := atMostOwn(limitCPU, backstopSeconds(wanted)); seconds < backstopSeconds(wanted) {
		wanted = min(wanted, time.Duration(seconds)*time.Second-notice)
	}
	return wanted, atMostOwn(limitAddressSpace, memory)
}

// backstopSeconds is the processor time after which the kernel ends a child, should the parent not end it in time.
func backstopSeconds(limit time.Duration) int64 { return int64(limit/time.Second) + 2 }

func atMostOwn(resource int, wanted int64) int64 {
	soft, _ := ownLimit(resource)
	return int64(min(soft, uint64(wanted)))
}

// stackLimit returns StackBytes, or less if the hard limit is lower. The soft limit is small on every system.
func stackLimit() int64 {
	_, hard := ownLimit(limitStack)
	return int64(min(hard, StackBytes))
}
