package model

import (
	"math"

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
