package inventory

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"idss/kb"
)

// A Data is a file, a sheet or a query that bases read, or a data file that none does.
type Data struct {
	// Path is relative to the working directory, or to the library if IsBundled.
	Path         string
	Sheet, Query string
	IsBundled    bool
	IsMissing    bool
	Uses         []Use

	// source is that of the first use, and reader is its fact. Both are nil for an unused file, and
	// reader is nil for a decision table.
	source *kb.DataSource
	reader *kb.Fact
}

// dataExtensions holds the extensions by which an unused file is recognized as data.
var dataExtensions = []string{".csv", ".tsv", ".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson", ".db", ".sqlite", ".sqlite3"}

// A dataList collects one Data for each distinct table.
type dataList []*Data

// listData returns the tables that the bases in directory read, the unused files there, and the
// tables of the bundled bases.
func listData(bases []*Base, directory string) []*Data {
	var local, bundled dataList
	for _, base := range bases {
		if isBundled(base.Root) {
			bundled.addBase(base)
		} else {
			local.addBase(base)
		}
	}
	local.addUnusedFiles(directory)
	local.addUnusedFiles(filepath.Join(directory, "data"))
	return slices.Concat(local, bundled)
}

func (l *dataList) addBase(base *Base) {
	for _, fact := range base.Version.Facts {
		if source := fact.GetInputTable(); source != nil {
			item := l.getOrAdd(base, source, fact)
			item.Uses = addUse(item.Uses, base, fact)
		}
		for _, source := range base.Version.TableSources {
			if base.hasRuleFrom(fact.Rules, source) {
				item := l.getOrAdd(base, source, nil)
				item.Uses = addUse(item.Uses, base, fact)
			}
		}
	}
}

func (l *dataList) getOrAdd(base *Base, source *kb.DataSource, reader *kb.Fact) *Data {
	path := base.Root.FormatPath(source.File)
	for _, item := range *l {
		if item.Path == path && item.Sheet == source.Sheet && item.Query == source.Query {
			return item
		}
	}
	_, err := fs.Stat(base.Root.FS, source.File)
	item := &Data{Path: path, Sheet: source.Sheet, Query: source.Query, IsBundled: isBundled(base.Root), IsMissing: err != nil, source: source, reader: reader}
	*l = append(*l, item)
	return item
}

// addUnusedFiles adds the data files in directory that l lacks. An unreadable directory has none.
func (l *dataList) addUnusedFiles(directory string) {
	usedPaths := map[string]bool{}
	for _, item := range *l {
		usedPaths[item.Path] = true
	}
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		path := filepath.Join(directory, entry.Name())
		if !usedPaths[path] && isDataFile(path) {
			*l = append(*l, &Data{Path: path})
		}
	}
}

// isDataFile reports whether path is a regular data file, other than a hidden or a lock file.
func isDataFile(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	if !slices.Contains(dataExtensions, filepath.Ext(name)) || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
