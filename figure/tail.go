package figure

import (
	"fmt"
	"math"
	"strings"

	"github.com/accrete/accrete/internal/words"
	"github.com/accrete/accrete/tail"
)

// Tail shows a sample as a density and a ccdf with the fitted power laws and
// any other laws, the rival laws on its tail, and its running mean and variance.
func Tail(r *tail.Result, seed uint64, laws ...NamedLaw) *Figure {
	if r == nil {
		return Of()
	}
	s, total := r.Sample, float64(r.N+r.Zeros)
	x := Axis{Label: r.Of + " x", Scale: Log}
	grid := func(from float64, f func(x float64) float64) []Point {
		if r.Discrete {
			return sampled(math.Ceil(from), 2*r.Max, f)
		}
		return sampledBetween(from, 2*r.Max, f)
	}
	onTail := func(name string, f func(x float64) float64) Series {
		return Series{Name: name, Kind: Curve, Points: grid(r.Xmin, func(x float64) float64 { return r.TailShare * f(x) })}
	}
	plain, start := fmt.Sprintf("power law, α = %.2f", r.Alpha), []Rule{{Name: "xmin = " + words.Number(r.Xmin, 3), Value: r.Xmin}}

	density := &Chart{
		Title: "Density of " + r.Of + "s", X: x, Y: Axis{Label: "share per unit of x", Scale: Log}, Rules: start,
		Series: []Series{{Name: "observed", Points: logBinned(s, r.Discrete, s.Values[0], total)}, onTail(plain, r.Density)},
		Note:   "Logarithmic bins. Bars: one standard error.",
	}
	ccdf := &Chart{
		Title: "Share at or above x", X: x, Y: Axis{Label: "P(X ≥ x)", Scale: Log}, Rules: start,
		Series: []Series{{Name: "observed", Points: survival(s, total)}, onTail(plain, r.CCDF)},
	}
	if r.Zeros > 0 {
		ccdf.Note = fmt.Sprintf("Not shown: the %s that are 0.", words.Percent(float64(r.Zeros)/total))
	}
	for _, law := range laws {
		density.Series = append(density.Series, Series{Name: law.Name, Kind: Curve, Points: grid(s.Values[0], func(k float64) float64 { return law.PMF(int(k)) })})
		ccdf.Series = append(ccdf.Series, Series{Name: law.Name, Kind: Curve, Points: grid(s.Values[0], func(k float64) float64 { return law.CCDF(int(k)) })})
	}

	var rivals *Chart
	if r.Rivals != nil {
		rivals = &Chart{
			Title: "Rival laws on the same tail", X: x, Y: density.Y, Note: "Where the curves coincide, the data cannot tell them apart.",
			Series: []Series{{Name: "observed", Points: logBinned(s, r.Discrete, r.Xmin, total)}, onTail("power law", r.Density)},
		}
	}
	for _, rival := range r.Rivals {
		rivals.Series = append(rivals.Series, onTail(strings.NewReplacer("_", " ", tail.Poisson, "Poisson").Replace(rival.Name), rival.Density))
	}
	return Of(density, ccdf, rivals, runningMoments(s, seed))
}

func survival(s *tail.Sample, total float64) []Point {
	points, left := make([]Point, len(s.Values)), total-s.Zeros
	for i, x := range s.Values {
		points[i] = Point{X: x, Y: left / total}
		left -= s.Counts[i]
	}
	return points
}

// logBinned returns the density from a value up, in some fifteen bins of equal ratio.
func logBinned(s *tail.Sample, discrete bool, from, total float64) []Point {
	ratio := max(1.2, math.Pow(s.Values[len(s.Values)-1]/from, 1/15.5))
	var points []Point
	for i, lo := 0, from; i < len(s.Values); {
		hi, count := lo*ratio, 0.0
		centre := math.Sqrt(lo) * math.Sqrt(hi)
		if discrete { // the bin holds the whole numbers from lo to hi-1
			hi = max(lo+1, math.Round(hi))
			centre = math.Sqrt(lo * (hi - 1))
		}
		for ; i < len(s.Values) && s.Values[i] < hi; i++ {
			if s.Values[i] >= lo {
				count += s.Counts[i]
			}
		}
		if count > 0 {
			points = append(points, binPoint(centre, count, total, hi-lo))
		}
		lo = hi
	}
	return points
}

func runningMoments(s *tail.Sample, seed uint64) *Chart {
	series := s.Running(seed)
	return &Chart{
		Title: "Do the mean and variance settle?", X: Axis{Label: "values drawn", Scale: Log}, Y: Axis{Label: "running estimate", Scale: Log},
		Series: []Series{
			{Name: "mean", Kind: Curve, Points: pointsOf(series, func(r tail.Running) Point { return Point{X: r.N, Y: r.Mean} })},
			{Name: "variance", Kind: Curve, Points: pointsOf(series, func(r tail.Running) Point { return Point{X: r.N, Y: r.Variance} })},
		},
		Note: "In one random order. One that diverges keeps jumping up.",
	}
}

// Survey shows the fitted exponent of each of several samples against the share of it that the fit covers.
func Survey(s *tail.Survey) *Figure {
	chart := &Chart{Title: "Power-law fits, a point for each file", X: Axis{Label: "share of values in the fitted tail", Scale: Percent}, Y: Axis{Label: "exponent α"}}
	for _, verdict := range [][2]string{{"yes", "scale-free"}, {"no", "not scale-free"}, {"cannot_tell", "cannot tell"}, {}} {
		series := Series{Name: verdict[1]}
		for _, row := range s.Rows {
			if row.ScaleFree == verdict[0] {
				series.Points = append(series.Points, Point{X: row.NTail / row.N, Y: row.Alpha})
			}
		}
		chart.Series = append(chart.Series, series)
	}
	return Of(chart)
}
