// Package web holds the explorer's page: its HTML shell, the data that it starts
// from and its examples. The TypeScript under src is bundled into package static.
package web

import (
	"fmt"
	"strings"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

//go:generate go run ./typescript src/protocol.gen.ts

// A Mode says how much of the explorer a page offers.
type Mode string

// The modes.
const (
	Explore  Mode = "explore"
	InLesson Mode = "lesson"   // an example or an exercise, inside a lesson's page
	Embedded Mode = "embedded" // read-only, inside another site's page
	Exported Mode = "exported" // read-only, from a file with no server
)

// Enum lists the modes, for the page's types.
func (Mode) Enum() []string {
	return []string{string(Explore), string(InLesson), string(Embedded), string(Exported)}
}

// Boot is the data that the page starts from.
type Boot struct {
	Mode Mode `json:"mode"`
	// Document is what to open. Without one the page opens the user's draft, or the first example.
	Document *api.Document `json:"document,omitempty"`
	// File is the name of the server's file. At the root address Document comes from it, and the page follows it.
	File string `json:"file,omitempty"`
	// Notice is something to tell the user, such as that their link is unknown.
	Notice   string    `json:"notice,omitempty"`
	Targets  []string  `json:"targets,omitempty"`
	Examples []Example `json:"examples,omitempty"`
	// Exercise and its Solution are those of an example in a lesson.
	Exercise *api.Exercise `json:"exercise,omitempty"`
	Solution *api.Document `json:"solution,omitempty"`
	// Tasks are all the exercises of that lesson, among which the page shares out the learner's attempts.
	Tasks []Task `json:"tasks,omitempty"`
	// MaxBytes is the size of the largest document that the server takes.
	MaxBytes int64 `json:"maxBytes,omitempty"`
	// Recording stands in for the server in an exported page.
	Recording any `json:"recording,omitempty"`
}

// preview returns the title and summary of the page, which a link's preview shows.
func (b Boot) preview() (title, summary string) {
	title, summary = "irscope", "Step through an MLIR pipeline pass by pass, from source to vector assembly."
	if b.Document == nil {
		return title, summary
	}
	const enough = 200
	for line := range strings.Lines(b.Document.Source) {
		if name, ok := visual.FunctionName(strings.TrimSpace(line)); ok && strings.Contains(line, "@") {
			title = fmt.Sprintf("@%.*s · irscope", enough, name)
			break
		}
	}
	if passes := strings.Join(strings.Fields(b.Document.Pipeline), " "); passes != "" {
		summary = fmt.Sprintf("MLIR, step by step through %.*s", enough, passes)
	}
	return title, summary
}
