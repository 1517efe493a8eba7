package tail

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/words"
)

// ReadGroups reads a table with the columns file and network, and returns the
// network of each of the given files. A file is listed by its path or its base
// name; one that is not listed is an error.
func ReadGroups(ctx context.Context, path, encoding string, files []string) ([]string, error) {
	spec := tabular.Spec{MinWidth: 2, IsHeader: func(names []string) bool { return slices.Contains(names, "file") }}
	groups := map[string]string{}
	table, err := tabular.OpenFile(ctx, path, encoding, spec)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	file, network := table.Find("file"), table.Find("network", "group")
	if table.Width == 2 && network < 0 {
		file = max(0, file)
		network = 1 - file
	}
	if file < 0 || network < 0 {
		return nil, fmt.Errorf("%s: want the columns file and network", table.Name)
	}
	err = table.Each(ctx, func(cells [][]byte) error {
		name := filepath.Clean(string(table.Text(cells[file])))
		group := string(table.Text(cells[network]))
		if earlier, listed := groups[name]; group == "" || listed && earlier != group {
			return fmt.Errorf("%s must have exactly one network", words.Quote(name))
		}
		groups[name] = group
		return nil
	})
	if err != nil {
		return nil, err
	}
	networks := make([]string, len(files))
	for i, file := range files {
		if networks[i] = cmp.Or(groups[filepath.Clean(file)], groups[filepath.Base(file)]); networks[i] == "" {
			return nil, fmt.Errorf("%s: no row names %s; add one that gives its network", path, words.Quote(file))
		}
	}
	return networks, nil
}
