package graphio

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/accrete/accrete/graph"
)

// spell writes a network in a form that is easy to state by hand: its edges as
// "a>b" or "a-b", with ":weight" if weights are used, and then isolated nodes.
// Events follow a bar as "a>b@time", removals as "a>b!time" or "a!time", and births as "a@time".
// Each part is sorted.
func spell(net *graph.Network) string {
	g := net.Graph
	pair := func(u, v uint32) string {
		from, to := g.Label(u), g.Label(v)
		if g.Directed() {
			return from + ">" + to
		}
		return min(from, to) + "-" + max(from, to)
	}
	var edges, isolated, events, births []string
	for u := range uint32(g.Nodes()) {
		if g.Out().Degree(u)+g.In().Degree(u) == 0 {
			isolated = append(isolated, g.Label(u))
		}
		for k, v := range g.Out().Of(u) {
			if !g.Directed() && v < u {
				continue
			}
			if edges = append(edges, pair(u, v)); g.Weighting() != graph.Unweighted {
				edges[len(edges)-1] += fmt.Sprint(":", g.Out().WeightsOf(u)[k])
			}
		}
	}
	parts := slices.Concat(slices.Sorted(slices.Values(edges)), slices.Sorted(slices.Values(isolated)))
	if h := net.History; h != nil {
		for _, e := range h.Events() {
			events = append(events, pair(e.From, e.To)+"@"+h.Clock().Format(e.Time))
		}
		for _, e := range h.Removals() {
			events = append(events, pair(e.From, e.To)+"!"+h.Clock().Format(e.Time))
		}
		for u := uint32(g.Nodes()); int(u) < h.Nodes(); u++ {
			events = append(events, g.Label(u)+"!"+h.Clock().Format(h.Departure(u)))
		}
		for u, birth := range h.Births() {
			if !math.IsNaN(birth) {
				births = append(births, g.Label(uint32(u))+"@"+h.Clock().Format(birth))
			}
		}
		parts = slices.Concat(parts, []string{"|", h.Clock().String()}, slices.Sorted(slices.Values(events)), slices.Sorted(slices.Values(births)))
	}
	return strings.Join(parts, " ")
}

// A reading is a file, and the network or error that it must give.
type reading struct {
	name, text string
	opt        Options
	files      map[string]string // beside it
	path       string            // its name; "in" if empty

	want  string // as spell writes it
	says  string // part of the direction's reason or of a remark
	fails string // part of the error
}

func (r reading) read(ctx context.Context, t *testing.T) (*graph.Network, error) {
	t.Helper()
	if r.files == nil && r.path == "" {
		return Read(ctx, strings.NewReader(r.text), "in", r.opt)
	}
	folder := t.TempDir()
	for name, text := range r.files {
		save(t, filepath.Join(folder, name), text)
	}
	for _, path := range []*string{&r.opt.NodeTimes, &r.opt.NodeList} {
		if *path != "" {
			*path = filepath.Join(folder, *path)
		}
	}
	if r.path == "" {
		r.path = "in"
	}
	return ReadFile(ctx, save(t, filepath.Join(folder, r.path), r.text), r.opt)
}

func save(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func check(t *testing.T, readings []reading) {
	t.Helper()
	for _, r := range readings {
		t.Run(r.name, func(t *testing.T) {
			net, err := r.read(t.Context(), t)
			switch {
			case err != nil && (r.fails == "" || !strings.Contains(err.Error(), r.fails)):
				t.Fatalf("got the error %q, want %q", err, r.want+r.fails)
			case err != nil:
				return
			case r.fails != "":
				t.Fatalf("got %s, want the error %q", spell(net), r.fails)
			}
			if got := spell(net); got != r.want {
				t.Errorf("got %q, want %q", got, r.want)
			}
			if said := net.DirectionReason + "\n" + strings.Join(net.Summary().SetAside(), "\n"); !strings.Contains(said, r.says) {
				t.Errorf("says %q, want %q", said, r.says)
			}
		})
	}
}

var (
	strengths = Options{Weights: graph.Strength}
	lengths   = Options{Weights: graph.Length}
)
