package tail

import (
	"math"

	"github.com/accrete/accrete/internal/numeric"
)

// A Shape describes as much of the data as one smooth curve can, where the
// plain power law must retreat to the few largest values. From x₀ = From up,
//
//	P(X ≥ x) = exp(-s·((1 + (x-x₀)/a)^b - 1)/b)
//
// With no bend, b = 0, that is the power law with an offset (1 + (x-x₀)/a)^-s,
// which growth by preferential attachment gives. A kernel k^γ gives a bend of
// 1-γ, and an exponential tail is b = 1 or s = ∞.
type Shape struct {
	From  float64 `json:"from"`
	N     int     `json:"n"`     // the values from there up
	Share float64 `json:"share"` // their share of all values, zeros included
	Fits  bool    `json:"fits"`  // false if the curve describes no range of the data

	Bend         float64  `json:"bend"`
	BendInterval Interval `json:"bend_interval"`
	// Exponent is 1+s of the best curve with no bend. It is infinite if that is an exponential.
	Exponent         float64  `json:"exponent"`
	ExponentInterval Interval `json:"exponent_interval"`
	Offset           float64  `json:"offset"` // a of that curve
	// OverLognormal is the log-likelihood of that curve less that of a lognormal on the same range.
	OverLognormal float64 `json:"over_lognormal"`

	// How far the data are from a bend of [slightBend] and of [lookAlikeBend], in
	// standard errors: positive if they bend more.
	pastSlight, pastLookAlike float64
}

const (
	slightBend    = 0.02 // finite size bends true power laws this much
	lookAlikeBend = 0.2  // that of the kernel k^0.8
	fewestShape   = 50   // values that the curve is fitted to
	shapeBins     = 128
	steepest      = 1000 // an s near which the curve is an exponential
)

var bends = Interval{-0.5, 4}

// A binned is the values from some start up, counted between edges in geometric
// progression. Whole numbers x stand for [x, x+1).
type binned struct {
	edges, counts []float64
	discrete      bool
	n             float64
	offsets       Interval  // the range of ln a
	steps         []float64 // scratch: the cumulative hazard at each edge, for s = 1
}

func newBinned(s *Sample, discrete bool) *binned {
	from, to := s.Values[0], s.largest()
	b := &binned{edges: []float64{from}, discrete: discrete, n: s.positive()}
	step := (math.Log(to) - math.Log(from)) / (shapeBins - 0.5)
	for i, next := 1.0, 0; next < len(s.Values); i++ {
		edge := math.Exp(math.Log(from) + i*step)
		if discrete {
			edge = math.Ceil(edge)
		}
		if i >= shapeBins {
			edge = max(edge, math.Nextafter(to, math.Inf(1)))
		}
		if edge <= b.edges[len(b.edges)-1] {
			continue
		}
		count := 0.0
		for ; next < len(s.Values) && s.Values[next] < edge; next++ {
			count += s.Counts[next]
		}
		b.edges, b.counts = append(b.edges, edge), append(b.counts, count)
	}
	b.offsets = Interval{math.Log(b.edges[1]-from) - 4, math.Log(to-from) + 7}
	b.steps = make([]float64, len(b.edges))
	return b
}

func (b *binned) setCurve(bend, logOffset float64) {
	offset := math.Exp(logOffset)
	for i, edge := range b.edges {
		if b.steps[i] = math.Log1p((edge - b.edges[0]) / offset); bend != 0 {
			b.steps[i] = math.Expm1(bend*b.steps[i]) / bend
		}
	}
}

func (b *binned) logLikelihood(s float64) (sum float64) {
	for i, count := range b.counts {
		if count > 0 {
			sum += count * (logOneLess(-s*(b.steps[i+1]-b.steps[i])) - s*b.steps[i])
		}
	}
	return sum
}

// bestRate returns the s that suits the current curve, by Newton's method in ln s.
func (b *binned) bestRate() float64 {
	var passed, halves float64
	for i, count := range b.counts {
		passed, halves = passed+count*b.steps[i], halves+count*(b.steps[i+1]-b.steps[i])/2
	}
	s := b.n / (passed + halves)
	for range 30 {
		score, slope := -s*passed, -s*passed
		for i, count := range b.counts {
			if w := s * (b.steps[i+1] - b.steps[i]); count > 0 && w < 500 {
				g := w / math.Expm1(w)
				score, slope = score+count*g, slope+count*g*(1-w-g)
			}
		}
		change := max(-1, min(1, -score/slope))
		if s *= math.Exp(change); !(math.Abs(change) > 1e-4) {
			break
		}
	}
	return s
}

// atBend returns the best ln a for a bend, and its log-likelihood.
func (b *binned) atBend(bend float64) (logOffset, peak float64) {
	return maximize(func(logOffset float64) float64 {
		b.setCurve(bend, logOffset)
		return b.logLikelihood(b.bestRate())
	}, b.offsets, 1e-3)
}

func (b *binned) profile(bend float64) float64 {
	_, peak := b.atBend(bend)
	return peak
}

// bestBend searches a grid first, since an exponential tail has a peak at each end.
func (b *binned) bestBend() (bend, peak float64) {
	grid := []float64{bends.Low, -0.15, 0, 0.15, 0.4, 0.8, 1.5, bends.High}
	best, peak := 0, math.Inf(-1)
	for i, bend := range grid {
		if value := b.profile(bend); value > peak {
			best, peak = i, value
		}
	}
	if bend, refined := maximize(b.profile, Interval{grid[max(0, best-1)], grid[min(len(grid)-1, best+1)]}, 1e-3); refined > peak {
		return bend, refined
	}
	return grid[best], peak
}

// straight returns the log-likelihood of the curve with no bend. For whole
// numbers that is Waring's law, P(X ≥ x₀+j) = B(a+j, s)/B(a, s), as the rounded
// curve reads the exponent of a growth model 0.05 too low.
func (b *binned) straight(s, logOffset float64) float64 {
	if !b.discrete {
		b.setCurve(0, logOffset)
		return b.logLikelihood(s)
	}
	rise := func(y float64) float64 { // ln(Γ(y+s)/Γ(y))/s
		if y > 1e4*(1+s) {
			return math.Log(y + (s-1)/2)
		}
		return (numeric.LogGamma(y+s) - numeric.LogGamma(y)) / s
	}
	offset := math.Exp(logOffset)
	start := rise(offset)
	for i, edge := range b.edges {
		b.steps[i] = rise(edge-b.edges[0]+offset) - start
	}
	return b.logLikelihood(s)
}

// fits reports whether the best curve with a given bend is as near the data as
// chance allows: 0.9/√n is about the 1% point of the Kolmogorov–Smirnov distance
// when three parameters are fitted. A gap under 0.2% is let pass at any size.
func (b *binned) fits(bend float64) bool {
	logOffset, _ := b.atBend(bend)
	b.setCurve(bend, logOffset)
	s, left, gap := b.bestRate(), b.n, 0.0
	for i, count := range b.counts {
		left -= count
		gap = max(gap, math.Abs(left/b.n-math.Exp(-s*b.steps[i+1])))
	}
	return gap <= max(0.9/math.Sqrt(b.n), 0.002)
}

// lognormal returns the log-likelihood of the best lognormal, rounded if the data are whole.
func (b *binned) lognormal() float64 {
	logs, mean := make([]float64, len(b.edges)), 0.0
	for i, edge := range b.edges {
		if b.discrete {
			edge -= 0.5
		}
		if logs[i] = math.Log(edge); i > 0 {
			mean += b.counts[i-1] / b.n * ((logs[i-1]+logs[i])/2 - logs[0])
		}
	}
	_, _, peak := maximize2(func(logWidth, slope float64) (sum float64) {
		sigma := mean * math.Exp(logWidth)
		mu := logs[0] + mean - slope/mean*sigma*sigma
		norm := logNormalCCDF((logs[0] - mu) / sigma)
		for i, count := range b.counts {
			if count > 0 {
				from, to := logNormalCCDF((logs[i]-mu)/sigma), logNormalCCDF((logs[i+1]-mu)/sigma)
				sum += count * (from + logOneLess(to-from) - norm)
			}
		}
		return sum
	}, Interval{-5, 4}, Interval{-2, 8}, 1e-3)
	return peak
}

// fitShape fits the curve to the widest range, from least up, that it describes.
// A range on which the data bend upwards still holds part of the head, and is
// passed over. The result is nil if no range has enough values.
func fitShape(s *Sample, least float64, discrete bool) *Shape {
	const (
		fewestDistinct = 4
		retreat        = 0.75 // each range keeps at most this share of the one before
	)
	var widest *binned
	for part := s.from(least); len(part.Values) >= fewestDistinct && part.positive() >= fewestShape; {
		b := newBinned(part, discrete)
		bend, peak := b.bestBend()
		if upwards := bend < -slightBend && peak-b.profile(-slightBend) > numeric.HalfChi2; !upwards && b.fits(bend) {
			return b.shape(s, true)
		}
		if widest == nil {
			widest = b
		}
		part = part.from(math.Nextafter(part.quantile(1-retreat), math.Inf(1)))
	}
	if widest == nil {
		return nil
	}
	return widest.shape(s, false)
}

func (b *binned) shape(whole *Sample, fits bool) *Shape {
	bend, peak := b.bestBend()
	past := func(other float64) float64 {
		return math.Copysign(math.Sqrt(2*max(0, peak-b.profile(other))), bend-other)
	}
	atRate := func(logRate float64) (logOffset, peak float64) {
		return maximize(func(logOffset float64) float64 { return b.straight(math.Exp(logRate), logOffset) }, b.offsets, 1e-4)
	}
	profile := func(logRate float64) float64 { _, peak := atRate(logRate); return peak }
	logRates := Interval{-6, math.Log(steepest)}
	logRate, _ := maximize(profile, logRates, 1e-4)
	logOffset, straight := atRate(logRate)
	rates := profileInterval(profile, logRate, logRates)
	exponent := func(logRate float64) float64 {
		if logRate > math.Log(steepest)-1 {
			return math.Inf(1)
		}
		return 1 + math.Exp(logRate)
	}
	shape := &Shape{
		From: b.edges[0], N: int(b.n), Share: b.n / (whole.positive() + whole.Zeros), Fits: fits,
		Bend: bend, BendInterval: profileInterval(b.profile, bend, bends),
		Exponent: exponent(logRate), ExponentInterval: Interval{exponent(rates.Low), exponent(rates.High)},
		Offset: math.Exp(logOffset), OverLognormal: straight - b.lognormal(),
		pastSlight: past(slightBend), pastLookAlike: past(lookAlikeBend),
	}
	if b.discrete {
		b.admitPlainLaw(shape, whole, straight)
	}
	return shape
}

// admitPlainLaw widens the exponent's interval to hold that of x^-α, if that fits
// about as well as Waring's law. Neither contains the other, and on small whole
// numbers they read exponents that differ by several standard errors.
func (b *binned) admitPlainLaw(shape *Shape, whole *Sample, waring float64) {
	plain := newScanner(whole.from(shape.From), true, maxAlpha).at(shape.From)
	for i, edge := range b.edges {
		b.steps[i] = plain.alpha*math.Log(edge/plain.xmin) - math.Log(zeta(plain.alpha, edge)/zeta(plain.alpha, plain.xmin))
	}
	lead := b.logLikelihood(1) + 1 - waring // it has one parameter less
	if lead < -numeric.HalfChi2 || plain.alpha == maxAlpha {
		return
	}
	margin := numeric.Z95 * plain.standardError(true)
	shape.ExponentInterval = Interval{min(shape.ExponentInterval.Low, plain.alpha-margin), max(shape.ExponentInterval.High, plain.alpha+margin)}
	if lead > 0 && plain.xmin == 1 { // further up, a missed offset would bias it
		shape.Exponent, shape.Offset = plain.alpha, 0
	}
}

// profileInterval returns the 95% interval of a profile log-likelihood that peaks at best.
func profileInterval(profile func(float64) float64, best float64, within Interval) Interval {
	low, high := numeric.ProfileInterval(profile, best, profile(best)-numeric.HalfChi2, within.Low, within.High, 1e-3)
	return Interval{low, high}
}
