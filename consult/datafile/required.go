package datafile

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// IsColumnRequired reports whether a file must have a column for field, which it need not if field
// has another source or can be asked for.
func (f *Set) IsColumnRequired(field *kb.Fact, isFromUser bool) bool {
	if field.IsOptional() || field.Derive != nil {
		return false
	}
	if field.Ask.In(value.English) == "" {
		return true
	}
	return isFromUser && f.unattended && slices.Contains(kb.ListDirectDependencies(f.base.Goals), field)
}
