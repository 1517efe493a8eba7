package graphio

import (
	"context"
	"fmt"
	"slices"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/words"
)

var (
	xNames = []string{"x", "longitude", "lon", "lng", "long"}
	yNames = []string{"y", "latitude", "lat"}
)

// ReadPositions reads a table of ids with their x and y, or longitude and
// latitude, and returns the position of each node of g. All must have one.
func ReadPositions(ctx context.Context, path, encoding string, g *graph.Graph) ([][2]float64, error) {
	table, err := tabular.OpenFile(ctx, path, encoding, tabular.Spec{MinWidth: 3, IsHeader: func(names []string) bool {
		return tabular.FirstOf(names, xNames) >= 0 && tabular.FirstOf(names, yNames) >= 0
	}})
	if err != nil {
		return nil, err
	}
	defer table.Close()
	id, axes := table.Find(idNames...), [2]int{table.Find(xNames...), table.Find(yNames...)}
	if min(axes[0], axes[1]) < 0 && table.Width == 3 {
		id, axes = 0, [2]int{1, 2}
	}
	for column := 0; id < 0 && column < table.Width; column++ {
		if column != axes[0] && column != axes[1] {
			id = column
		}
	}
	if min(id, axes[0], axes[1]) < 0 {
		return nil, fmt.Errorf("%s: want the three columns id, x and y, or a header that names them", table.Name)
	}
	positions, found := make([][2]float64, g.Nodes()), make([]bool, g.Nodes())
	numbers := [2]tabular.Numbers{table.Numbers(axes[0]), table.Numbers(axes[1])}
	err = table.Each(ctx, func(cells [][]byte) (err error) {
		u, ok := g.Find(string(table.Text(cells[id])))
		if !ok {
			return nil
		}
		var position [2]float64
		for i, column := range axes {
			if position[i], err = numbers[i].Parse(cells[column]); err != nil {
				return fmt.Errorf("the coordinate %w", err)
			}
		}
		if found[u] && positions[u] != position {
			return fmt.Errorf("%s has another position above", words.Quote(g.Label(u)))
		}
		positions[u], found[u] = position, true
		return nil
	})
	if u := slices.Index(found, false); err == nil && u >= 0 {
		return nil, fmt.Errorf("%s: has no position for the node %s; ids must match as text", table.Name, words.Quote(g.Label(uint32(u))))
	}
	return positions, err
}
