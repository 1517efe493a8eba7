// Package fit says which growth rules could have made a network, from one
// snapshot of it. [Snapshot] gives the whole answer, and [Degrees] the part that
// needs only the degrees. With dates, package history can say more.
package fit

// An Estimate is a value with its 95% interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func (e Estimate) apply(monotone func(float64) float64) Estimate {
	low, high := monotone(e.Low), monotone(e.High)
	return Estimate{monotone(e.Value), min(low, high), max(low, high)}
}
