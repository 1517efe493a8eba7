package forecast

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// Coverage is the share of totals that intervals are built to hold.
const Coverage = 0.9

// A miss is a past forecast of a gain, with what came.
type miss struct {
	expected, gain float64
}

func (m miss) ratio() float64 { return (1 + m.gain) / (1 + m.expected) }

// A band is the range of ratios that held Coverage of the misses with expected gains up to a limit.
type band struct {
	upTo, low, high float64
}

// gains returns the whole gains that lie in the band. Where a few links or more
// are expected it spans at least their Poisson noise, which a band from a small
// history, made mostly of nodes that gained nothing, would miss.
func (b band) gains(expected float64) (low, high float64) {
	const slack, few, z = 1e-9, 3, 1.645
	low, high = math.Ceil(b.low*(1+expected)-1-slack), math.Floor(b.high*(1+expected)-1+slack)
	if noise := z * math.Sqrt(expected); expected >= few {
		low, high = min(low, math.Ceil(expected-noise)), max(high, math.Floor(expected+noise))
	}
	return max(0, min(low, math.Round(expected))), max(high, math.Round(expected))
}

// bands give intervals by the errors of past forecasts of like size.
type bands []band

func newBands(misses []miss) bands {
	const fewest, widening = 120, 1.6
	slices.SortFunc(misses, func(a, b miss) int { return cmp.Compare(b.expected, a.expected) })
	var all bands
	for len(misses) > 0 { // from the top, where examples are scarce
		size := sort.Search(len(misses), func(j int) bool { return (0.5+misses[j].expected)*widening < 0.5+misses[0].expected })
		if size = max(size, fewest); len(misses) < size+fewest {
			size = len(misses)
		}
		all, misses = append(all, newBand(misses[:size])), misses[size:]
	}
	slices.Reverse(all)
	return all
}

// newBand trims equal tails, as far as the coverage allows. Gains are whole
// numbers and often 0, so fixed quantiles would cover too much.
func newBand(misses []miss) band {
	ratios := make([]float64, len(misses))
	for j, m := range misses {
		ratios[j] = m.ratio()
	}
	slices.Sort(ratios)
	trimmed := func(tail int) band { return band{misses[0].expected, ratios[tail], ratios[len(ratios)-1-tail]} }
	tooFar := sort.Search(len(ratios)/2, func(tail int) bool {
		b, held := trimmed(tail), 0
		for _, m := range misses {
			if low, high := b.gains(m.expected); low <= m.gain && m.gain <= high {
				held++
			}
		}
		return float64(held) < Coverage*float64(len(misses)+1)+1
	})
	return trimmed(max(tooFar-1, 0))
}

func (all bands) gains(expected float64) (low, high float64) {
	return all[sort.Search(len(all)-1, func(j int) bool { return all[j].upTo >= expected })].gains(expected)
}

// intervals keeps young nodes apart, whose futures are far less certain.
type intervals struct{ young, old bands }

func newIntervals(examples []example, expected func(*outlook) float64) intervals {
	const fewest = 60
	var young, old []miss
	for j := range examples {
		if e := &examples[j]; e.young {
			young = append(young, miss{expected(&e.outlook), e.gain})
		} else {
			old = append(old, miss{expected(&e.outlook), e.gain})
		}
	}
	if min(len(young), len(old)) < fewest {
		both := newBands(append(young, old...))
		return intervals{both, both}
	}
	return intervals{newBands(young), newBands(old)}
}

func (in intervals) gains(o *outlook, expected float64) (low, high float64) {
	if o.young {
		return in.young.gains(expected)
	}
	return in.old.gains(expected)
}
