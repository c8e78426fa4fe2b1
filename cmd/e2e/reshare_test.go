package e2e

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/server/links"
)

func TestWhatALinkGivesCanBeSharedAgain(t *testing.T) {
	server := serve(t, "--max-link", "1KiB")
	source := strings.Repeat("<", 1024-len(`{"source":""}`))
	document := `{"source":"` + source + `"}`
	server.expect(200, "/s/", "POST", "/api/links", document)
	link, err := links.New([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	server.expect(200, document, "GET", "/api/links/"+link.ID, "")
	server.expect(413, "--max-link", "POST", "/api/links", strings.ReplaceAll(document, "<", "\xff"))
}
