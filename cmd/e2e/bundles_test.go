package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/irscope/irscope/static"
)

func TestExportedPageCarriesItsLicences(t *testing.T) {
	html := irscope(t, matmul, "export")
	if strings.Contains(html, "NOTICES.txt") {
		t.Error("the page cites a file that it does not carry")
	}
	exported := open(t, "file://"+writeFile(t, "page.html", html))
	exported.click("#help", "")
	exported.click("summary", "Licences")
	exported.see("#licences", "Permission is hereby granted")
}

// esbuild rewrites most of what its targets lack, but leaves these as they are, without a warning.
func TestTargetsHaveWhatTheStylesUse(t *testing.T) {
	firstVersions := map[string]map[string]float64{
		"light-dark(": {"Chrome": 123, "Firefox": 120, "Safari": 17.5},
		"color-mix(":  {"Chrome": 111, "Firefox": 113, "Safari": 16.2},
	}
	build, manual := string(must(os.ReadFile("../../web/build.mjs"))), string(must(os.ReadFile("../../docs/deployment.md")))
	styles := static.Text("explorer.css") + static.Text("site.css")
	for _, browser := range []string{"Chrome", "Firefox", "Safari"} {
		target := must(strconv.ParseFloat(regexp.MustCompile(`(?i)"` + browser + `([\d.]+)"`).FindStringSubmatch(build)[1], 64))
		for feature, first := range firstVersions {
			if strings.Contains(styles, feature) && target < first[browser] {
				t.Errorf("the styles use %s), which %s %v lacks", feature, browser, target)
			}
		}
		if name := fmt.Sprint(browser, " ", target); !strings.Contains(manual, name) {
			t.Errorf("the manual does not name %s", name)
		}
	}
}
