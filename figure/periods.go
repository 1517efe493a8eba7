package figure

import (
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/structure"
)

// Periods shows a network's size over time, and its links per newcomer against its size.
func Periods(periods []structure.Period, clock graph.Clock) *Figure {
	line := func(name string, point func(structure.Period) Point) Series {
		return Series{Name: name, Kind: Line, Points: pointsOf(periods, point)}
	}
	size := &Chart{
		Title: "Size over time", X: timeAxis(clock), Y: Axis{Label: "count", Scale: Log}, Note: "Counts at the end of each period, drawn at its start.",
		Series: []Series{
			line("links", func(p structure.Period) Point { return Point{X: p.Time, Y: float64(p.Edges)} }),
			line("nodes", func(p structure.Period) Point { return Point{X: p.Time, Y: float64(p.Nodes)} }),
		},
	}
	newcomers := &Chart{
		Title: "Does it get denser as it grows?", X: Axis{Label: "nodes", Scale: Log}, Y: Axis{Label: "new links per newcomer"},
		Series: []Series{{Points: pointsOf(periods, func(p structure.Period) Point { return Point{X: float64(p.Nodes), Y: p.LinksPerNewcomer} })}},
		Note:   "A point for each period. Links between old nodes count too.", Rules: []Rule{{Horizontal: true}},
	}
	return Of(size, newcomers)
}
