package tail

import (
	"math"
	"slices"
)

const (
	maxAlpha   = 30
	fewestTail = 10 // values that a fitted tail must keep
)

// A powerLaw is a fit to the values from xmin up.
type powerLaw struct {
	xmin, alpha float64
	n           float64 // the values in the tail
	distance    float64 // Kolmogorov–Smirnov
}

// A scanner fits power laws to the tails of one sample after another, reusing
// its storage.
type scanner struct {
	discrete             bool
	ceiling              float64   // on alpha
	values, logs, counts []float64 // ascending; only a discrete scan reads the values
	above                []float64 // above[i] counts the values from i up
	excess               []float64 // excess[i] sums ln(x/values[i]) over those

	// The candidate being measured.
	alpha, logXmin, norm, perValue float64
	gap, limit                     float64
	witness                        int // where the last candidate strayed most, as the next one likely does
}

func newScanner(s *Sample, discrete bool, ceiling float64) *scanner {
	sc := &scanner{discrete: discrete, ceiling: ceiling}
	for i, x := range s.Values {
		sc.add(x, math.Log(x), s.Counts[i])
	}
	sc.index()
	return sc
}

func (s *scanner) reset() {
	s.values, s.logs, s.counts, s.witness = s.values[:0], s.logs[:0], s.counts[:0], 0
}

// add counts a value that is at least as large as every earlier one.
func (s *scanner) add(value, log, count float64) {
	switch last := len(s.logs) - 1; {
	case count == 0:
	case last >= 0 && log <= s.logs[last]:
		s.counts[last] += count
	default:
		s.values = append(s.values, value)
		s.logs = append(s.logs, log)
		s.counts = append(s.counts, count)
	}
}

// index makes the suffix sums that give each candidate its likelihood in O(1).
func (s *scanner) index() {
	n := len(s.logs)
	s.above, s.excess = slices.Grow(s.above[:0], n+1)[:n+1], slices.Grow(s.excess[:0], n+1)[:n+1]
	s.above[n], s.excess[n] = 0, 0
	for i := n - 1; i >= 0; i-- {
		s.above[i], s.excess[i] = s.above[i+1]+s.counts[i], s.excess[i+1]
		if i+1 < n {
			s.excess[i] += s.above[i+1] * (s.logs[i+1] - s.logs[i])
		}
	}
}

// candidates returns how many of the lowest values could be xmin.
func (s *scanner) candidates() int {
	n := len(s.logs) - 1
	for n > 0 && s.above[n-1] < fewestTail {
		n--
	}
	return max(n, 0)
}

// best returns the candidate with the least distance. If there is none, its distance is infinite.
func (s *scanner) best() powerLaw {
	best, n := powerLaw{distance: math.Inf(1)}, s.candidates()
	// Coarse passes find a low distance early, which cuts the other candidates short.
	for _, stride := range [...]int{4096, 256, 16, 1} {
		for i := 0; i < n; i += stride {
			if law := s.fit(i, s.values[i], s.logs[i], best.distance); law.distance < best.distance {
				best = law
			}
		}
	}
	return best
}

// beats reports whether some candidate has a distance under limit. It starts at
// the candidate most likely to.
func (s *scanner) beats(limit, logGuess float64) bool {
	n := s.candidates()
	start, _ := slices.BinarySearch(s.logs[:n], logGuess)
	for step := range n {
		i := (start + step) % n
		if s.fit(i, s.values[i], s.logs[i], limit).distance < limit {
			return true
		}
	}
	return false
}

// at returns the fit from a given xmin, which need not be one of the values.
func (s *scanner) at(xmin float64) powerLaw {
	logXmin := math.Log(xmin)
	first, _ := slices.BinarySearch(s.logs, logXmin)
	if first == len(s.logs) {
		return powerLaw{distance: math.Inf(1)}
	}
	return s.fit(first, xmin, logXmin, math.Inf(1))
}

// fit fits the values from index first. It stops measuring once the distance reaches limit.
func (s *scanner) fit(first int, xmin, logXmin, limit float64) powerLaw {
	n, last := s.above[first], len(s.logs)-1
	meanLog := s.excess[first]/n + s.logs[first] - logXmin
	if s.discrete {
		s.alpha = min(s.ceiling, discreteAlpha(xmin, meanLog))
		s.norm = 1 / zeta(s.alpha, xmin)
	} else {
		s.alpha = min(s.ceiling, 1+1/meanLog)
	}
	s.logXmin, s.perValue, s.gap, s.limit = logXmin, 1/n, 0, limit
	if s.witness >= first {
		s.measure(s.witness)
	}
	if s.gap < limit {
		_, afterFirst := s.measure(first)
		atLast, _ := s.measure(last)
		s.measureBetween(first, last, afterFirst, atLast)
	}
	return powerLaw{xmin: xmin, alpha: s.alpha, n: n, distance: s.gap}
}

// measure returns the candidate's P(X ≥ x) and P(X > x) at value i, and notes
// how far both are from the sample's.
func (s *scanner) measure(i int) (at, after float64) {
	if t := s.logs[i] - s.logXmin; s.discrete {
		mass := math.Exp(-s.alpha*t) * s.norm
		at = mass * zeta(s.alpha, s.values[i])
		after = at - mass
	} else {
		at = math.Exp((1 - s.alpha) * t)
		after = at
	}
	if gap := max(math.Abs(s.above[i]*s.perValue-at), math.Abs(s.above[i+1]*s.perValue-after)); gap > s.gap {
		s.gap, s.witness = gap, i
	}
	return at, after
}

// measureBetween covers the values strictly between lo and hi. Both curves only
// fall, so their ends bound the gap, and most stretches need no look inside.
func (s *scanner) measureBetween(lo, hi int, afterLo, atHi float64) {
	if hi-lo < 2 || s.gap >= s.limit || max(s.above[lo+1]*s.perValue-atHi, afterLo-s.above[hi]*s.perValue) <= s.gap {
		return
	}
	middle := (lo + hi) / 2
	at, after := s.measure(middle)
	s.measureBetween(lo, middle, afterLo, at)
	s.measureBetween(middle, hi, after, atHi)
}

// logDensity returns the function ln p(x) of the law.
func (l powerLaw) logDensity(discrete bool) func(x float64) float64 {
	top := math.Log((l.alpha - 1) / l.xmin)
	if discrete {
		top = -math.Log(zeta(l.alpha, l.xmin))
	}
	return func(x float64) float64 { return top - l.alpha*math.Log(x/l.xmin) }
}

// standardError returns that of alpha when xmin is taken as known.
func (l powerLaw) standardError(discrete bool) float64 {
	if !discrete {
		return (l.alpha - 1) / math.Sqrt(l.n)
	}
	_, variance := zetaMoments(l.alpha, l.xmin)
	return 1 / math.Sqrt(l.n*variance)
}
