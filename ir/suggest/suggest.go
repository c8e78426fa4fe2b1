// Package suggest finds the name that a user probably meant.
package suggest

// Nearest returns the candidate closest to a mistyped name, or "" if none is close.
func Nearest(name string, candidates []string) string {
	best, limit := "", max(1, min(len(name)/3, 6))
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); gap > limit || -gap > limit {
			continue
		}
		if d := distance(name, candidate); d <= limit {
			best, limit = candidate, d-1
		}
	}
	return best
}

// Hint returns "; did you mean 'x'?" to end a message with, or "".
func Hint(name string, candidates []string) string {
	if nearest := Nearest(name, candidates); nearest != "" {
		return "; did you mean '" + nearest + "'?"
	}
	return ""
}

// distance counts the insertions, deletions, changes and swaps that turn a into b.
func distance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := previous[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
