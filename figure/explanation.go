package figure

import "github.com/accrete/accrete/explain"

// Explanation shows the leading chart of each topic of an explanation.
func Explanation(e *explain.Explanation) *Figure {
	const panels = 4
	degrees := Of(tailCCDF(e.Tail, GrowthLaw(e.GrowthLaw)))
	growth := Join(Mechanisms(e.Mechanisms).Slice(0, 1), Kernel(e.Kernel).Slice(0, 1))
	if s := e.Snapshot; s != nil && s.Models[0].Simulation != nil {
		growth = Check(&s.Models[0].Simulation.Check, s.Nearest)
	}
	f := Join(degrees, growth, Forecast(e.Network, e.Forecast).Slice(0, 1))
	if len(f.Panels) < panels { // comparing measures sorts every node
		f = Join(f, Measures(e.Ranking))
	}
	return f.Slice(0, panels)
}
