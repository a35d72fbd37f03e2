package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/value"
)

// dataFileFlags holds the flags that say how the user's data files are read.
type dataFileFlags struct {
	// shared holds the options that name no file, and scoped those written FILE=VALUE.
	shared kb.FileOptions
	scoped []scopedOptions
	// sheets holds each value of --sheet. A sheet's name may contain "=", so only a workbook's or a
	// database's name before it makes one scoped.
	sheets []string
	// hasMainInput is true if --encoding, --sheet and --query without a file belong to the command's
	// input, and so not to the files that answer questions.
	hasMainInput bool
	// appliedMappings holds the values of --column that a file has used.
	appliedMappings []kb.ColumnMapping
}

// scopedOptions apply only to the file at path.
type scopedOptions struct {
	path string
	kb.FileOptions
}

func (f *dataFileFlags) addFlags(a *app, cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.sheets, "sheet", nil, a.printer.Sprintf(catalog.FlagSheet))
	flags.StringVar(&f.shared.Query, "query", "", a.printer.Sprintf(catalog.FlagQuery))
	flags.Func("column", a.printer.Sprintf(catalog.FlagColumn), f.addMapping)
	f.addScopedFlag(cmd, "encoding", a.printer.Sprintf(catalog.FlagEncoding), func(options *kb.FileOptions, text string) error {
		options.Encoding = text
		return nil
	})
	f.addScopedFlag(cmd, "decimal", a.printer.Sprintf(catalog.FlagDecimal), func(options *kb.FileOptions, text string) error {
		mark, ok := value.ParseDecimalMark(text)
		if !ok {
			return usageErrorf(catalog.UsageDecimalMark)
		}
		options.DecimalMark = mark
		return nil
	})
	f.addScopedFlag(cmd, "date-order", a.printer.Sprintf(catalog.FlagDateOrder), func(options *kb.FileOptions, text string) error {
		order, ok := value.ParseDateOrder(text)
		if !ok {
			return usageErrorf(catalog.UsageDateOrder)
		}
		options.DateOrder = order
		return nil
	})
	registerFlagCompletion(cmd, "decimal", cobra.FixedCompletions([]string{".", ","}, cobra.ShellCompDirectiveNoFileComp))
	registerFlagCompletion(cmd, "date-order", cobra.FixedCompletions([]string{"dmy", "mdy"}, cobra.ShellCompDirectiveNoFileComp))
}

// addScopedFlag adds a repeatable flag whose value is VALUE or FILE=VALUE. set stores VALUE.
func (f *dataFileFlags) addScopedFlag(cmd *cobra.Command, name, usage string, set func(options *kb.FileOptions, text string) error) {
	cmd.Flags().Func(name, usage, func(arg string) error {
		path, text, isScoped := strings.CutLast(arg, "=")
		if !isScoped {
			return set(&f.shared, arg)
		}
		f.scoped = append(f.scoped, scopedOptions{path: path})
		return set(&f.scoped[len(f.scoped)-1].FileOptions, text)
	})
}

// addMapping adds HEADER=FACT. A header may contain "=", and a fact's name cannot.
func (f *dataFileFlags) addMapping(arg string) error {
	header, fact, hasEquals := strings.CutLast(arg, "=")
	if !hasEquals {
		header, fact, hasEquals = strings.CutLast(arg, "＝")
	}
	mapping := kb.ColumnMapping{Header: strings.TrimSpace(header), Fact: strings.TrimSpace(fact)}
	if !hasEquals || mapping.Header == "" {
		return usageErrorf(catalog.UsageColumnMapping)
	}
	f.shared.Columns = append(f.shared.Columns, mapping)
	return nil
}

// getInputOptions returns the options for the command's main input, the file at path.
func (f *dataFileFlags) getInputOptions(path string) kb.FileOptions {
	return f.getScopedOptions(path).WithDefaults(f.getSharedOptions())
}

// getAnswerOptions returns the options for the file at path, which answers a question.
func (f *dataFileFlags) getAnswerOptions(path string) kb.FileOptions {
	shared := f.getSharedOptions()
	if f.hasMainInput {
		shared.Encoding, shared.Sheet, shared.Query = "", "", ""
	}
	return f.getScopedOptions(path).WithDefaults(shared)
}

// getSharedOptions returns the options that name no file.
func (f *dataFileFlags) getSharedOptions() kb.FileOptions {
	shared := f.shared
	for _, sheet := range f.sheets {
		if path, _, _ := strings.Cut(sheet, "="); path == sheet || !hasSheets(path) {
			shared.Sheet = sheet
		}
	}
	return shared
}

// getScopedOptions returns the options that name the file at path. The last of each flag applies.
func (f *dataFileFlags) getScopedOptions(path string) (options kb.FileOptions) {
	for _, scoped := range f.listScopedOptions() {
		if namesFile(scoped.path, path) {
			options = scoped.WithDefaults(options)
		}
	}
	return options
}

// listScopedOptions returns every option that names a file.
func (f *dataFileFlags) listScopedOptions() []scopedOptions {
	scoped := slices.Clone(f.scoped)
	for _, arg := range f.sheets {
		if path, sheet, isScoped := strings.Cut(arg, "="); isScoped && hasSheets(path) {
			scoped = append(scoped, scopedOptions{path, kb.FileOptions{Sheet: sheet}})
		}
	}
	return scoped
}

// hasSheets reports whether path names a workbook or a database.
func hasSheets(path string) bool { return data.HasSheetExtension(path) || data.IsDatabaseURL(path) }

// namesFile reports whether name, from a flag, is path or its last element. A URL may also be named
// without its password and parameters.
func namesFile(name, path string) bool {
	if data.IsDatabaseURL(path) {
		location, _, _ := strings.Cut(data.RedactPath(path), "?")
		return name == path || data.RedactPath(name) == location
	}
	return filepath.Clean(name) == filepath.Clean(path) || name == filepath.Base(path)
}

// checkPaths returns a usage error if an option names none of paths, which are all the data files of
// the command.
func (f *dataFileFlags) checkPaths(paths []string) error {
	for _, scoped := range f.listScopedOptions() {
		if !slices.ContainsFunc(paths, func(path string) bool { return namesFile(scoped.path, path) }) {
			return usageErrorf(catalog.UsageUnknownFile, value.SanitizeLine(data.RedactPath(scoped.path)))
		}
	}
	return nil
}

// checkSharedEncoding returns a usage error if an --encoding that names no file would apply to
// several of paths. Text in another encoding can be valid in that one, and be garbled silently.
func (f *dataFileFlags) checkSharedEncoding(paths []string) error {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		return hasSheets(path) || f.getScopedOptions(path).Encoding != ""
	})
	if f.shared.Encoding == "" || f.hasMainInput || len(paths) < 2 {
		return nil
	}
	return usageErrorf(catalog.UsageSharedEncoding, value.SanitizeLine(paths[0]+"="+f.shared.Encoding))
}

// recordMappings notes the values of --column that table has used for a fact that isKnown accepts.
func (f *dataFileFlags) recordMappings(table *data.Table, isKnown func(string) bool) {
	for _, mapping := range f.shared.Columns {
		if table.CheckMappings([]kb.ColumnMapping{mapping}, isKnown) == nil {
			f.appliedMappings = append(f.appliedMappings, mapping)
		}
	}
}

// checkMappings returns a usage error for the first --column that no file has used.
func (f *dataFileFlags) checkMappings() error {
	for _, mapping := range f.shared.Columns {
		if !slices.Contains(f.appliedMappings, mapping) {
			return usageErrorf(catalog.UsageUnusedMapping, value.SanitizeLine(mapping.Header), value.SanitizeLine(mapping.Fact))
		}
	}
	return nil
}
