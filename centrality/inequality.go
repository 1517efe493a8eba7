package centrality

import (
	"math"
	"slices"
)

// topFraction is the share of nodes whose holding [Inequality] reports.
const topFraction = 0.2

// Inequality says how unevenly a measure is spread over the nodes.
type Inequality struct {
	Gini     float64 `json:"gini"`      // the mean gap between two nodes over twice the mean; NaN if all are 0
	SD       float64 `json:"sd"`        // the standard deviation, dividing by n
	TopShare float64 `json:"top_share"` // of the total, held by the top 20% of nodes; NaN if all are 0
}

// InequalityOf leaves out values that are NaN. It returns nil if none is left or one is negative.
func InequalityOf(values []float64) *Inequality {
	sorted := make([]float64, len(values))
	for i, u := range falling(values) {
		sorted[i] = values[u]
	}
	return inequalityOfSorted(sorted)
}

func inequalityOfSorted(falling []float64) *Inequality {
	if undefined := slices.IndexFunc(falling, math.IsNaN); undefined >= 0 {
		falling = falling[:undefined]
	}
	if len(falling) == 0 || falling[len(falling)-1] < 0 {
		return nil
	}
	n, least := float64(len(falling)), falling[len(falling)-1]
	var excess, gaps, squares, top float64 // sums of the excess over the least are exactly 0 if all are equal
	for i, x := range falling {
		excess, gaps = excess+(x-least), gaps+(x-least)*(n-1-2*float64(i))
	}
	for _, x := range falling {
		squares += (x - least - excess/n) * (x - least - excess/n)
	}
	for i, x := range falling[:int(math.Ceil(topFraction*n))] {
		top += x * min(1, topFraction*n-float64(i))
	}
	total := excess + n*least
	return &Inequality{Gini: gaps / (n * total), SD: math.Sqrt(squares / n), TopShare: top / total}
}

// centralize sets Freeman's centralization: the summed gaps to the highest value,
// over the most that any network of this size has. Weights leave that no bound.
//
// Reference: Freeman, "Centrality in social networks: conceptual clarification", Social Networks 1 (1978).
func (r *ranker) centralize(s *Scores, values []float64, most float64) {
	s.Centralization = new(math.NaN())
	if len(values) < 3 || r.given.Out().Weights != nil {
		return
	}
	gaps, highest := 0.0, slices.Max(values)
	for _, x := range values {
		gaps += highest - x
	}
	*s.Centralization = min(1, gaps/most)
}
