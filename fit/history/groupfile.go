package history

import (
	"context"
	"fmt"
	"slices"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/words"
)

var (
	idColumns    = []string{"id", "node", "nodeid", "paper", "paperid", "user", "userid", "vertex", "doi", "name", "label"}
	groupColumns = []string{"group", "journal", "venue", "category", "field", "community", "class", "type"}
)

// ReadGroups reads a table of ids and group names, for [Fitness.Compare]. A
// table of more than two columns needs a header that names those two. An empty
// encoding means UTF-8.
func ReadGroups(ctx context.Context, path, encoding string, g *graph.Graph) ([]string, error) {
	table, err := tabular.OpenFile(ctx, path, encoding, tabular.Spec{MinWidth: 2, IsHeader: func(names []string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			return slices.Contains(idColumns, name) || name == "group" || name == "journal"
		})
	}})
	if err != nil {
		return nil, err
	}
	defer table.Close()
	id, group := table.Find(idColumns...), table.Find(groupColumns...)
	switch {
	case id >= 0 && group >= 0:
	case table.Width == 2 && (id == 1 || group == 0):
		id, group = 1, 0
	case table.Width == 2:
		id, group = 0, 1
	default:
		return nil, fmt.Errorf("%s: want an id and a group on each line, or a header that names two of the columns id and group", table.Name)
	}
	groupOf, matched := make([]string, g.Nodes()), false
	err = table.Each(ctx, func(cells [][]byte) error {
		u, ok := g.Find(string(table.Text(cells[id])))
		name := string(table.Text(cells[group]))
		switch {
		case !ok || name == "":
		case groupOf[u] != "" && groupOf[u] != name:
			return fmt.Errorf("node %s is in both %s and %s; give each node one group", words.Quote(g.Label(u)), words.Quote(groupOf[u]), words.Quote(name))
		default:
			groupOf[u], matched = name, true
		}
		return nil
	})
	if err == nil && !matched {
		err = fmt.Errorf("%s: it gives no node of the network a group; ids must match as text", table.Name)
	}
	return groupOf, err
}
