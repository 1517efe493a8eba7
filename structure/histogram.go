// Package structure measures the shape of a whole network.
package structure

import (
	"math"
	"slices"

	"github.com/accrete/accrete/graph"
)

// A Histogram counts nodes by degree: h[k] have degree k. Its last entry is positive.
type Histogram []int

// DegreeHistogram counts the nodes of g by [graph.Graph.Degrees].
func DegreeHistogram(g *graph.Graph, direction graph.Direction) Histogram {
	return HistogramOf(g.Degrees(direction))
}

// HistogramOf counts the given degrees.
func HistogramOf(degrees []uint32) Histogram {
	if len(degrees) == 0 {
		return nil
	}
	h := make(Histogram, int(slices.Max(degrees))+1)
	for _, k := range degrees {
		h[k]++
	}
	return h
}

// Total returns the number of nodes counted.
func (h Histogram) Total() (n int) {
	for _, count := range h {
		n += count
	}
	return n
}

// Min returns the least degree, or -1 if h is empty.
func (h Histogram) Min() int { return slices.IndexFunc(h, func(count int) bool { return count > 0 }) }

// A DegreeRow is one degree that occurs.
type DegreeRow struct {
	K     int     `json:"k"`
	Count int     `json:"count"`
	PMF   float64 `json:"pmf"`  // P(K = k)
	CCDF  float64 `json:"ccdf"` // P(K ≥ k)
}

// Rows returns the degrees that occur, in ascending order.
func (h Histogram) Rows() []DegreeRow {
	var rows []DegreeRow
	total := float64(h.Total())
	left := total
	for k, count := range h {
		if count > 0 {
			rows = append(rows, DegreeRow{k, count, float64(count) / total, left / total})
			left -= float64(count)
		}
	}
	return rows
}

// A DegreeBin is the degrees from K to KMax.
type DegreeBin struct {
	K      int     `json:"k"`
	KMax   int     `json:"k_max"`
	Centre float64 `json:"centre"` // their geometric mean, where a log axis should show the bin
	Count  int     `json:"count"`
	PMF    float64 `json:"pmf"`  // the bin's share divided by its width
	CCDF   float64 `json:"ccdf"` // P(K ≥ k)
}

// LogBins returns the bins that hold a node, out of 0, 1, 2–3, 4–7 and so on.
// The first starts at the least degree, since degrees that a model forbids
// would otherwise dilute it.
func (h Histogram) LogBins() []DegreeBin {
	var bins []DegreeBin
	total := float64(h.Total())
	left := total
	for lo, hi := 0, 1; lo < len(h); lo, hi = hi, 2*hi {
		count := h[lo:min(hi, len(h))].Total()
		if count == 0 {
			continue
		}
		k := max(lo, h.Min())
		bins = append(bins, DegreeBin{
			K: k, KMax: hi - 1, Centre: math.Sqrt(float64(k) * float64(hi-1)),
			Count: count, PMF: float64(count) / total / float64(hi-k), CCDF: left / total,
		})
		left -= float64(count)
	}
	return bins
}

// Moments summarises degrees. They describe the whole network, so the standard
// deviation divides by n.
type Moments struct {
	Min          int     `json:"min"`
	Median       float64 `json:"median"`
	Mean         float64 `json:"mean"`
	Max          int     `json:"max"`
	SD           float64 `json:"sd"`
	SecondMoment float64 `json:"second_moment"` // the mean of k²
	ThirdMoment  float64 `json:"third_moment"`
}

// Moments returns the summary of h, with NaN for each mean if it is empty.
func (h Histogram) Moments() Moments {
	m, n, seen := Moments{Min: max(0, h.Min()), Max: max(0, len(h)-1)}, h.Total(), 0
	for k, count := range h {
		x, weight := float64(k), float64(count)
		m.Mean += weight * x
		m.SecondMoment += weight * x * x
		m.ThirdMoment += weight * x * x * x
		for _, middle := range [2]int{(n - 1) / 2, n / 2} {
			if seen <= middle && middle < seen+count {
				m.Median += x / 2
			}
		}
		seen += count
	}
	m.Mean /= float64(n)
	m.SecondMoment /= float64(n)
	m.ThirdMoment /= float64(n)
	for k, count := range h {
		m.SD += float64(count) * (float64(k) - m.Mean) * (float64(k) - m.Mean)
	}
	m.SD = math.Sqrt(m.SD / float64(n))
	return m
}
