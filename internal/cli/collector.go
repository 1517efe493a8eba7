package cli

import (
	"os"
	"runtime/debug"

	"github.com/accrete/accrete/graph"
)

// tuneCollector collects garbage sooner beside a large network. Its arrays hold
// no pointers, so a collection costs little, while by default the heap would
// grow to twice their size first. GOGC still overrides.
func tuneCollector(g *graph.Graph) {
	const large, percent = 2_000_000, 25
	if g.Nodes()+g.Edges() > large && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
