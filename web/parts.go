package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"

	"github.com/a-h/templ"

	"github.com/irscope/irscope/session/api"
)

// Export writes the explorer as one file, which needs nothing else to step through a recording.
func Export(ctx context.Context, w io.Writer, view *api.View, recording api.Recording) error {
	boot := Boot{Mode: Exported, Document: &api.Document{View: view}, Recording: recording}
	return Explorer(boot).Render(templ.WithNonce(ctx, rand.Text()), w)
}

func exportPolicy(ctx context.Context) string {
	return fmt.Sprintf("default-src 'none'; script-src 'nonce-%s'; style-src 'nonce-%[1]s'", templ.GetNonce(ctx))
}

// inline is a script or style element that holds one of our own bundles.
func inline(element, bundle string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		_, err := fmt.Fprintf(w, `<%s nonce="%s">%s</%[1]s>`, element, templ.GetNonce(ctx), bundle)
		return err
	})
}

// iconPath returns the strokes of an icon, on a grid of 16.
func iconPath(name string) string {
	const circle = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5"
	switch name {
	case "play":
		return "M4.5 3v10l8-5z"
	case "up":
		return "M4 10l4-4 4 4"
	case "down":
		return "M4 6l4 4 4-4"
	case "close":
		return "M4 4l8 8M12 4l-8 8"
	case "copy":
		return "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1"
	case "screen":
		return "M2 3h12v8H2zM8 11v3M5.5 14h5"
	case "contrast":
		return circle + "v12.5M8 5l4.5 0M8 8h6M8 11h4.5"
	default:
		return circle + "M6.2 6.4a1.8 1.8 0 1 1 2.6 1.6c-.5.3-.8.6-.8 1.2M8 11.4v.1"
	}
}

// keys lists the keyboard's shortcuts, for the help.
var keys = [...][2]string{
	{"↑ ↓", "Previous and next step"},
	{"← →", "Previous and next rewrite, or step"},
	{"Shift+click", "Compare with that step"},
	{"1 … 5", "Diff, IR, Graph, Rewrites, Assembly"},
	{"j k", "Select the next or previous op in view"},
	{"/", "Search all steps; Enter goes to the next match"},
	{"p", "Present: one view in large type; Space and Page Down step on"},
	{"Esc", "Leave the editor, or clear the selection"},
	{"Ctrl+Enter", "Run"},
	{"Ctrl+S", "Share, or submit an exercise"},
	{"Ctrl+], Ctrl+[", "Indent more or less; Tab goes to the next control"},
	{"Ctrl+Space", "Complete an op, value, pass or option"},
	{"F12, Shift+F12", "Go to the definition, or the next use"},
	{"Shift+Alt+F", "Format the source"},
}
