package learn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/dataset"
	"idss/kb/formula"
	"idss/kb/method/model"
	"idss/kb/typo"
	"idss/kb/value"
)

// A parsedColumn is a typed and encoded column of the data file. schema is nil if it was skipped, and
// then finding may say why.
type parsedColumn struct {
	schema  *dataset.Column
	values  model.Column
	finding finding
	isKept  bool // by the user's request
}

// readColumns infers the type of each usable column of table and encodes it, setting the
// plan's target and inputs.
func (plan *TrainingPlan) readColumns(table *dataset.Table) error {
	request := plan.request
	target := findColumn(table, request.Target)
	if target < 0 && (request.Target != "" || !request.Method.IsClustering()) {
		return fmt.Errorf("%s has no column %q to learn%s", table.Name, request.Target, typo.FormatSuggestion(request.Target, table.Header))
	}
	names, err := plan.assignFactNames(table)
	if err != nil {
		return err
	}
	overrides, err := request.resolveOverrides(table, target)
	if err != nil {
		return err
	}
	columns := make([]parsedColumn, len(names))
	err = dataset.ForEachColumn(len(names), func(i int) (err error) {
		switch {
		case names[i] == "":
		case i != target:
			columns[i], err = readInput(table, i, names[i], overrides[i])
		case !request.Method.IsClustering():
			err = plan.readTarget(table, i, names[i])
		}
		return err
	})
	if err != nil {
		return err
	}
	var candidates []parsedColumn
	for i, parsed := range columns {
		if parsed.schema != nil {
			candidates = append(candidates, parsed)
		} else if parsed.finding.isOmitted() {
			plan.Omitted = append(plan.Omitted, OmittedColumn{names[i], parsed.finding.reason})
		}
	}
	return cmp.Or(plan.selectInputs(candidates), plan.checkTarget(), plan.selectBadClass())
}

// normalizeHeader folds header and removes a trailing question mark or colon.
func normalizeHeader(header string) string { return strings.TrimRight(value.FoldName(header), "?:") }

// findColumn returns the index of the column called name, or -1. name may omit the header's
// trailing "?" or ":".
func findColumn(table *dataset.Table, name string) int {
	if index := table.FindColumn(name); index >= 0 || normalizeHeader(name) == "" {
		return index
	}
	return slices.IndexFunc(table.Header, func(header string) bool { return normalizeHeader(header) == normalizeHeader(name) })
}

// readTarget infers the type of the column at index, and encodes it as the plan's target.
func (plan *TrainingPlan) readTarget(table *dataset.Table, index int, name string) (err error) {
	if err := table.CheckAmbiguousDates(index); err != nil {
		return err
	}
	plan.Target, err = table.InferTarget(index, name, plan.request.Method)
	if err != nil {
		return err
	}
	values, err := table.EncodeColumn(index, plan.Target)
	plan.Data.Target = &values
	return err
}

// readInput infers the type of the column at index and encodes it. It skips a column that cannot be an
// input, which is an error if requested is keepColumn.
func readInput(table *dataset.Table, index int, name string, requested override) (parsed parsedColumn, err error) {
	skip := func(reason catalog.Message, cause error) (parsedColumn, error) {
		if requested == keepColumn {
			return parsedColumn{}, cause
		}
		return parsedColumn{finding: finding{reason: reason}}, nil
	}
	if requested == ignoreColumn {
		return skip(catalog.ExcludedByRequest, nil)
	}
	if err := table.CheckAmbiguousDates(index); err != nil {
		return skip(catalog.ExcludedDates, err)
	}
	parsed.isKept = requested == keepColumn
	parsed.schema, err = table.InferInput(index, name)
	if err == nil {
		parsed.values, err = table.EncodeColumn(index, parsed.schema)
	}
	tooMany, hasTooMany := errors.AsType[*dataset.TooManyCategoriesError](err)
	switch {
	case hasTooMany && tooMany.IsMostlyUnique, err != nil && hasIdentifierHeader(name):
		return skip(catalog.ExcludedID, err)
	case hasTooMany:
		return skip(catalog.ExcludedUnusable, err)
	}
	return parsed, err
}

// assignFactNames returns a valid fact name for each column, which is its header where
// possible, and records them in plan.headers. A column without a header gets "".
func (plan *TrainingPlan) assignFactNames(table *dataset.Table) (names []string, err error) {
	unquote := strings.NewReplacer("`", "'", "｜", "|")
	for _, header := range table.Header {
		name := unquote.Replace(value.Normalize(value.SanitizeLine(header)))
		name = strings.TrimSpace(strings.ToValidUTF8(name[:min(len(name), formula.MaxNameBytes)], ""))
		if _, isDuplicate := plan.headers[name]; isDuplicate {
			return nil, fmt.Errorf("%s has two columns called %q; rename one", table.Name, name)
		}
		names = append(names, name)
		if name == "" {
			plan.unnamedCount++
		} else {
			plan.headers[name] = value.Normalize(value.SanitizeLine(header))
		}
	}
	return names, nil
}

// checkTarget rejects a target that is an ID, unless the request allows it or the method is an
// associative memory, whose purpose is to identify rows.
func (plan *TrainingPlan) checkTarget() error {
	request, t := plan.request, plan.Data.Target
	if t == nil || request.AllowIDTarget || request.Method.IsAssociative() || !isIDTarget(*t) {
		return nil
	}
	return fmt.Errorf("%q is an ID column, so it can't be predicted for new cases; "+
		"name another target or, if you do mean this one, add --option held_out=0", t.Name)
}

// isCountColumn reports whether column holds a few distinct integers that often repeat. Any
// other column may have been rounded, so its question should accept fractions.
func isCountColumn(column model.Column) bool {
	profile, hasIntegers := newColumnProfile(column)
	return hasIntegers && dataset.IsLowCardinality(profile.distinctCount, len(column.Values))
}
