package spell

// Mimicked returns the variance of fitness that preference alone would show in m,
// because a node's links of one step raise its degree unseen. In such a step a node
// of degree k that expects μ links has the extra variance μ²γ/(k+a), of which
// γ·O(O-1)/(k+a+γ) is an estimate from the O links that it got. The score equation
// of a gamma prior turns those into a variance. It is 0 if no step has such a burst.
func (m *Model) Mimicked(variance float64) float64 {
	if m.Flat {
		return 0
	}
	tl, gamma := m.layout.tl, max(1, m.Gamma) // coarse times also hide who is younger, which lowers the fitted γ
	_, expected := m.Evidence()
	degrees, gained, extra := make([]int32, tl.Nodes()), make([]int32, tl.Nodes()), make([]float64, tl.Nodes())
	for t := range tl.Steps() {
		for i, arc := range tl.Step(t) {
			if v := arc.To; v < tl.Open[t] && tl.counts(tl.First[t]+i, nil) { // the terms add up to O(O-1)
				extra[v] += 2 * gamma * float64(gained[v]) / (float64(max(int(degrees[v]), tl.Least)) + m.Offset + gamma)
				gained[v]++
			}
		}
		for v, change := range tl.Changes(t) {
			degrees[v], gained[v] = degrees[v]+change, 0
		}
	}
	var excess, information float64
	for v, e := range expected {
		if weight := 1 / ((1 + variance*e) * (1 + variance*e)); e > 0 {
			excess, information = excess+weight*extra[v], information+weight*e*e
		}
	}
	return excess / information
}
