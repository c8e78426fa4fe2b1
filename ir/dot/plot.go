package dot

import (
	"fmt"
	"unicode/utf8"
)

// NewPlot returns an empty graph whose nodes stay where they are put.
func NewPlot() *Graph {
	g := New()
	g.text.WriteString("graph [layout=neato splines=true pack=false packmode=\"\" inputscale=72]\n")
	return g
}

// Dot adds a round node to a plot, x points to the right of the origin and y below it.
func (g *Graph) Dot(label, class string, x, y int) Node {
	g.nodes++
	fmt.Fprintf(&g.text, `n%d [label="%s" class="%s" pos="%d,%d!" shape=circle fixedsize=true width=0.36 fontsize=10]`+"\n",
		g.nodes, escape(label), escape(class), x, -y)
	return Node(g.nodes)
}

// LineHeight is that of a caption, in points.
const LineHeight = 13

// Caption adds lines of text to a plot, with their top left corner at a place.
func (g *Graph) Caption(x, y int, lines ...string) {
	const characterWidth = 6.6 // of Courier at the graph's size
	width := 0
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line))
	}
	g.nodes++
	fmt.Fprintf(&g.text, `n%d [%s pos="%d,%d!" shape=plain style=""]`+"\n", g.nodes,
		Look{Lines: lines, Class: "caption"}.attributes(), x+int(float64(width)*characterWidth/2),
		-y-len(lines)*LineHeight/2)
}
