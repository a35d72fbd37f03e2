// Package exchange converts between bases and the models of other tools.
package exchange

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange"
	"idss/kb/exchange/mps"
	"idss/kb/load"
	"idss/kb/syntax"
)

// An Import is a base that was translated from another tool's model.
type Import struct {
	// Content is the base's file.
	Content                        []byte
	VariableCount, ConstraintCount int
	Skipped                        []exchange.SkippedItem
}

// ImportMPS translates the MPS file at path.
func ImportMPS(path string) (*Import, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source, err := syntax.ReadFile(path, file, mps.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	model, parseErr := mps.Parse(source.Text)
	if parseErr != nil {
		return nil, catalog.NewError(catalog.AtPosition.Fill(path+":"+strconv.Itoa(parseErr.Line), parseErr.Message))
	}
	if model.Name == "" {
		model.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	content := formatBase(model)
	if limit := findExceededLimit(model, content); limit != "" {
		return nil, catalog.NewError(catalog.ImportTooLarge.Fill(path, limit))
	}
	return &Import{content, len(model.Columns), len(model.Rows), model.Skipped}, nil
}

// findExceededLimit returns the limit of a base that content, the translation of model, exceeds, or "".
func findExceededLimit(model *mps.Model, content []byte) string {
	switch {
	case len(content) > load.MaxSourceBytes:
		return strconv.Itoa(load.MaxSourceBytes>>20) + " MB"
	case 2*len(model.Columns)+len(model.Rows) > load.MaxFacts: // a solution has a field for each column
		return strconv.Itoa(load.MaxFacts) + " facts"
	}
	return ""
}
