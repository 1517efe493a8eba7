package model

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/words"
)

// A Point is a place in the plane.
type Point struct{ X, Y float64 }

type pointSet struct {
	points []Point
	labels *graph.Labels
	path   string
}

func (s *pointSet) distance(e edge) float64 {
	p, q := s.points[e.from], s.points[e.to]
	return math.Hypot(p.X-q.X, p.Y-q.Y)
}

// unit returns 1 if the points lie in the unit square, and else their longer extent.
func (s *pointSet) unit() float64 {
	low, high := s.points[0], s.points[0]
	for _, p := range s.points {
		low = Point{min(low.X, p.X), min(low.Y, p.Y)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	if min(low.X, low.Y) >= 0 && max(high.X, high.Y) <= 1 || low == high {
		return 1
	}
	return max(high.X-low.X, high.Y-low.Y)
}

// shortestTree uses Prim's algorithm.
func (s *pointSet) shortestTree() (tree []edge, length float64) {
	var offers []edge // from each node outside the tree to the nearest within
	for u := 1; u < len(s.points); u++ {
		offers = append(offers, edge{uint32(u), 0})
	}
	for len(offers) > 0 {
		best := 0
		for i, e := range offers {
			if s.distance(e) < s.distance(offers[best]) {
				best = i
			}
		}
		joined := offers[best]
		tree = append(tree, joined)
		length += s.distance(joined)
		offers = slices.Delete(offers, best, best+1)
		for i, e := range offers {
			if nearer := (edge{e.from, joined.from}); s.distance(nearer) < s.distance(e) {
				offers[i] = nearer
			}
		}
	}
	return tree, length
}

var (
	xNames      = []string{"x", "easting", "xcoord"}
	yNames      = []string{"y", "northing", "ycoord"}
	sphereNames = []string{"lat", "latitude", "lon", "long", "lng", "longitude"}
	placeNames  = []string{"id", "node", "name", "label", "city", "place"}
)

// pointColumns returns -1 for names that are not there.
func pointColumns(table *tabular.Table) (name, x, y int, err error) {
	name, x, y = table.Find(placeNames...), table.Find(xNames...), table.Find(yNames...)
	if name >= 0 && len(table.Column(name)) == 0 {
		name = -1
	}
	switch {
	case len(table.Sample) == 0 || table.Width < 2:
		return 0, 0, 0, errors.New("holds no points; want x and y on each line")
	case x >= 0 && y >= 0:
		if name < 0 && min(x, y) > 0 && table.Header[0] != "" && len(table.Column(0)) > 0 {
			name = 0
		}
		return name, x, y, nil
	case table.Find(sphereNames...) >= 0:
		return 0, 0, 0, errors.New("degrees of latitude and longitude differ in length; project the points onto a plane, and name the columns x and y")
	case table.Width <= 3:
		return table.Width - 3, table.Width - 2, table.Width - 1, nil
	}
	return 0, 0, 0, fmt.Errorf("cannot tell which of %d columns hold the places; add a header that names them x and y", table.Width)
}

// readPoints reads a table of x and y, perhaps with names.
func readPoints(ctx context.Context, path string) (*pointSet, error) {
	table, err := tabular.OpenFile(ctx, path, "", tabular.Spec{MinWidth: 2, IsHeader: func(names []string) bool {
		return slices.Contains(names, "x") && slices.Contains(names, "y")
	}})
	if err != nil {
		return nil, err
	}
	defer table.Close()
	nameColumn, xColumn, yColumn, err := pointColumns(table)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", table.Name, err)
	}
	set, xs, ys := &pointSet{path: path}, table.Numbers(xColumn), table.Numbers(yColumn)
	var (
		names []string
		sum   Point
	)
	err = table.Each(ctx, func(cells [][]byte) error {
		x, errX := xs.Parse(cells[xColumn])
		y, errY := ys.Parse(cells[yColumn])
		if errX != nil || errY != nil || math.IsNaN(x+y) || math.IsInf(x+y, 0) {
			return fmt.Errorf("the place is %s, %s; want two numbers", words.Quote(string(cells[xColumn])), words.Quote(string(cells[yColumn])))
		}
		isSum := len(set.points) > 1 && math.Hypot(x-sum.X, y-sum.Y) <= 1e-3*math.Hypot(x, y)
		if isSum && tabular.IsTotal(string(cells[max(0, nameColumn)])) {
			return errors.New("this row is the total of those above, and would count as a point; remove it")
		}
		sum = Point{sum.X + x, sum.Y + y}
		set.points = append(set.points, Point{x, y})
		if len(set.points) > mostSearched {
			return fmt.Errorf("more than %d points, which is the limit of the search", mostSearched)
		}
		if nameColumn >= 0 {
			name := string(table.Text(cells[nameColumn]))
			if name == "" || slices.Contains(names, name) {
				return fmt.Errorf("the name %s is empty or used before; give each point its own", words.Quote(name))
			}
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if names != nil {
		set.labels = graph.NewLabels(nil, names)
	}
	return set, nil
}
