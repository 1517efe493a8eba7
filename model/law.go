package model

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// A Law is a distribution of degrees.
type Law interface {
	PMF(k int) float64  // P(K = k)
	CCDF(k int) float64 // P(K ≥ k)
}

// Waring is the law of a count that starts at Shift and, at x above that, rises
// with probability (x+A)/(S·n) per step:
//
//	P(x) = B(x+A, S+1) / B(A, S)
//
// Its tail is a power law with exponent 1+S.
type Waring struct {
	A, S  float64
	Shift int
}

// LogPMF returns ln P(K = k).
func (w Waring) LogPMF(k int) float64 {
	if k < w.Shift {
		return math.Inf(-1)
	}
	return mathext.Lbeta(float64(k-w.Shift)+w.A, w.S+1) - mathext.Lbeta(w.A, w.S)
}

// PMF returns P(K = k).
func (w Waring) PMF(k int) float64 { return math.Exp(w.LogPMF(k)) }

// CCDF returns P(K ≥ k).
func (w Waring) CCDF(k int) float64 {
	return math.Exp(mathext.Lbeta(float64(max(0, k-w.Shift))+w.A, w.S) - mathext.Lbeta(w.A, w.S))
}

// asymptote returns Γ(A+S)/Γ(A) · S·k^-(1+S).
func (w Waring) asymptote(k int) float64 {
	top, _ := math.Lgamma(w.A + w.S)
	bottom, _ := math.Lgamma(w.A)
	return w.S * math.Exp(top-bottom-(1+w.S)*math.Log(float64(k)))
}

// Geometric is the law of Shift plus a geometric count with the given mean,
// which is the limit of [Waring] without preference.
type Geometric struct {
	Mean  float64
	Shift int
}

// PMF returns P(K = k).
func (g Geometric) PMF(k int) float64 {
	if k < g.Shift {
		return 0
	}
	return g.CCDF(k) / (1 + g.Mean)
}

// CCDF returns P(K ≥ k).
func (g Geometric) CCDF(k int) float64 {
	return math.Pow(g.Mean/(1+g.Mean), float64(max(0, k-g.Shift)))
}

// A blend is the law of a node that follows the second law with the given chance.
type blend struct {
	first, second Law
	chance        float64
}

func (b blend) PMF(k int) float64  { return (1-b.chance)*b.first.PMF(k) + b.chance*b.second.PMF(k) }
func (b blend) CCDF(k int) float64 { return (1-b.chance)*b.first.CCDF(k) + b.chance*b.second.CCDF(k) }

// BornWith returns the law of nodes born with a mean of links edges, rounded at
// random, where those born with c follow lawOf(c).
func BornWith(links float64, lawOf func(c int) Law) Law {
	whole, part := math.Modf(links)
	if part == 0 {
		return lawOf(int(whole))
	}
	return blend{lawOf(int(whole)), lawOf(int(whole) + 1), part}
}

// Distance returns the largest gap between the cdf of a law and that of a
// histogram, in which counts[k] nodes have degree k.
func Distance(counts []int, law Law) float64 {
	total := 0
	for _, count := range counts {
		total += count
	}
	gap, left := 0.0, total
	for k, count := range counts {
		if count > 0 { // between such degrees the gap moves one way
			gap = max(gap, math.Abs(float64(left)/float64(total)-law.CCDF(k)))
			left -= count
			gap = max(gap, math.Abs(float64(left)/float64(total)-law.CCDF(k+1)))
		}
	}
	return gap
}

// A tabulated law lists its probabilities from degree 0, up to where they are
// negligible or a power law takes over.
type tabulated struct {
	pmf, ccdf []float64 // ccdf has one more entry, the mass of the tail
	tail      Law       // the law of the degrees beyond the list; nil if there are none
}

// tabulate sums from the far end, so that small tails keep their digits.
func tabulate(pmf []float64, tailMass float64, tail Law) *tabulated {
	t := &tabulated{pmf: pmf, ccdf: make([]float64, len(pmf)+1), tail: tail}
	t.ccdf[len(pmf)] = tailMass
	for k := len(pmf) - 1; k >= 0; k-- {
		t.ccdf[k] = t.ccdf[k+1] + pmf[k]
	}
	return t
}

func (t *tabulated) PMF(k int) float64 {
	switch end := len(t.pmf); {
	case k >= 0 && k < end:
		return t.pmf[k]
	case k >= end && t.tail != nil:
		return t.ccdf[end] * t.tail.PMF(k)
	}
	return 0
}

func (t *tabulated) CCDF(k int) float64 {
	switch end := len(t.pmf); {
	case k < end:
		return min(1, t.ccdf[max(0, k)])
	case t.tail != nil:
		return t.ccdf[end] * t.tail.CCDF(k)
	}
	return 0
}

// observed returns the law of a uniform one of the given degrees.
func observed(degrees []uint32) Law {
	var pmf []float64
	for _, k := range degrees {
		pmf = append(pmf, make([]float64, max(0, int(k)+1-len(pmf)))...)
		pmf[k]++
	}
	floats.Scale(1/float64(len(degrees)), pmf)
	return tabulate(pmf, 0, nil)
}
