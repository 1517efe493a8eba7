package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/accrete/accrete/forecast"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/graphio"
)

type dataset struct {
	name, edges, times, horizon string
	reverse                     bool
}

var hepTh = dataset{name: "hep-th", edges: "temporal/hep-th-citations/edges.txt.gz", times: "temporal/hep-th-citations/dates.txt", horizon: "3y"}

var datasets = []dataset{
	hepTh,
	{name: "CollegeMsg", edges: "temporal/CollegeMsg.txt", horizon: "30d"},
	{name: "bitcoinotc", edges: "temporal/soc-sign-bitcoinotc.csv", horizon: "1y"},
	{name: "MathOverflow", edges: "qa/sx-mathoverflow-a2q.txt", horizon: "1y"},
	{name: "SciMet", edges: "temporal/garfield/SciMet.net", times: "temporal/garfield/SciMetPY.clu", horizon: "3y", reverse: true},
}

func (d dataset) read(ctx context.Context, dir string) (*graph.Network, error) {
	opt := graphio.Options{Directed: true, Reverse: d.reverse}
	if d.times != "" {
		opt.NodeTimes = filepath.Join(dir, d.times)
	}
	return graphio.ReadFile(ctx, filepath.Join(dir, d.edges), opt)
}

func forecastAt(ctx context.Context, net *graph.Network, origin *float64, horizon string) (*forecast.Result, error) {
	span, err := graph.ParseSpan(horizon)
	if err != nil {
		return nil, err
	}
	return forecast.Links(ctx, net, forecast.Options{Horizon: span, Origin: origin, Seed: 1})
}

// backtests prints the backtest that the command reports on each public history.
func backtests(ctx context.Context, s settings) error {
	header("Data", "Horizon", "No growth", "Recent rate", "Damped rate", "Cohort regression", "Ageing curve", "Momentum", "In use", "Coverage", "Top tenth")
	for _, d := range s.datasets() {
		net, err := d.read(ctx, s.data)
		if err != nil {
			return err
		}
		result, err := forecastAt(ctx, net, nil, d.horizon)
		if err != nil {
			return err
		}
		test := result.Backtest
		cells := []any{d.name, test.Horizon}
		for _, score := range test.Methods[:6] {
			cells = append(cells, score.Error)
		}
		row(append(cells, test.Error, percent(test.Coverage), percent(test.TopCoverage))...)
	}
	return nil
}

// An outcome scores forecasts against totals that they never saw.
type outcome struct{ nodes, loss, held float64 }

func (o *outcome) add(n forecast.Node, truth float64) {
	o.nodes++
	o.loss += math.Abs(math.Log((1 + n.Forecast) / (1 + truth)))
	if n.Low <= truth && truth <= n.High {
		o.held++
	}
}

// score returns the outcome among all nodes that keep accepts, and among their best-linked tenth.
func score(net *graph.Network, result *forecast.Result, keep func(u uint32) bool) (all, top outcome) {
	truth := make([]float64, net.Graph.Nodes())
	for _, e := range net.History.FirstLinks() {
		if e.Time <= result.OriginTime+result.HorizonLength {
			truth[e.To]++
		}
	}
	nodes := slices.DeleteFunc(slices.Clone(result.Nodes), func(n forecast.Node) bool { return !keep(n.Node) })
	slices.SortStableFunc(nodes, func(a, b forecast.Node) int { return int(b.Current - a.Current) })
	for i, n := range nodes {
		all.add(n, truth[n.Node])
		if i < len(nodes)/10 {
			top.add(n, truth[n.Node])
		}
	}
	return all, top
}

func yearEnd(year int) float64 {
	return float64(time.Date(year, 12, 31, 0, 0, 0, 0, time.UTC).Unix())
}

// origins forecasts hep-th from several origins, and scores each on the years that followed.
func origins(ctx context.Context, s settings) error {
	net, err := hepTh.read(ctx, s.data)
	if err != nil {
		return err
	}
	header("Origin", "Horizon", "No growth", "Recent rate", "Damped rate", "Cohort regression", "Forecast", "Coverage", "Top tenth")
	for _, at := range []struct{ year, years int }{{1997, 3}, {1998, 3}, {1999, 3}, {1996, 2}, {1998, 2}, {2000, 2}, {1997, 1}, {2001, 1}} {
		horizon := fmt.Sprintf("%dy", at.years)
		result, err := forecastAt(ctx, net, new(yearEnd(at.year)), horizon)
		if err != nil {
			return err
		}
		// The backtest of a forecast one horizon later scores the baselines on this very period.
		later, err := forecastAt(ctx, net, new(result.OriginTime+result.HorizonLength), horizon)
		if err != nil {
			return err
		}
		cells := []any{result.Origin, result.Horizon}
		for _, baseline := range later.Backtest.Methods[:4] {
			cells = append(cells, baseline.Error)
		}
		all, top := score(net, result, func(uint32) bool { return true })
		row(append(cells, all.loss/all.nodes, percent(all.held/all.nodes), percent(top.held/top.nodes))...)
	}
	return papersOf1997(ctx, net)
}

// papersOf1997 forecasts each month's papers from that month's end two years on.
func papersOf1997(ctx context.Context, net *graph.Network) error {
	var sum outcome
	births := net.History.Births()
	start := func(year, month int) float64 {
		return float64(time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC).Unix())
	}
	for month := 1; month <= 12; month++ {
		result, err := forecastAt(ctx, net, new(start(1999, month)+14*24*60*60), "3y")
		if err != nil {
			return err
		}
		all, _ := score(net, result, func(u uint32) bool { return births[u] >= start(1997, month) && births[u] < start(1997, month+1) })
		sum = outcome{sum.nodes + all.nodes, sum.loss + all.loss, sum.held + all.held}
	}
	fmt.Printf("\nThe %.0f papers of 1997, from 2 to 5 years of age: error %.3f, coverage %s.\n", sum.nodes, sum.loss/sum.nodes, percent(sum.held/sum.nodes))
	return nil
}

func (s settings) datasets() []dataset {
	return slices.DeleteFunc(slices.Clone(datasets), func(d dataset) bool { return !s.only.MatchString(d.name) })
}
