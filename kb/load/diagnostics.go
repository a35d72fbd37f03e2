package load

import (
	"slices"

	"idss/kb"
	"idss/kb/syntax"
	"idss/kb/typo"
)

// reporter collects the diagnostics for base. Loading continues after an error: an invalid
// construct yields nil or an untyped formula, which causes no further diagnostics.
type reporter struct {
	base         *kb.Base
	diagnostics  syntax.ErrorList
	reported     map[syntax.Error]bool
	isSuppressed bool // while types are being inferred
	isAborted    bool // a limit was exceeded, or a file is unreadable
}

// errorf records a diagnostic at span, unless it is a duplicate or diagnostics are suppressed.
func (r *reporter) errorf(span syntax.Span, format string, args ...any) {
	if r.isSuppressed || r.isAborted && r.base.Root != nil { // errors after an abort are spurious
		return
	}
	if e := span.Errorf(format, args...); !r.reported[*e] {
		r.reported[*e] = true
		r.diagnostics = append(r.diagnostics, e)
	}
}

// abortf records a fatal diagnostic, even while diagnostics are suppressed, and aborts the load.
// Only the first call has an effect.
func (r *reporter) abortf(span syntax.Span, format string, args ...any) {
	if !r.isAborted {
		r.diagnostics = append(r.diagnostics, span.Errorf(format, args...))
		r.isAborted = true
	}
}

// shouldOmitSuggestions reports whether a diagnostic recorded now would not be displayed, so that
// computing a suggestion would be wasted.
func (r *reporter) shouldOmitSuggestions() bool {
	return r.isSuppressed || len(r.diagnostics) > syntax.MaxReportedErrors
}

// suggestName returns a "did you mean" suffix for word among names, or "".
func (r *reporter) suggestName(word string, names func() []string) string {
	if r.shouldOmitSuggestions() {
		return ""
	}
	return typo.FormatSuggestion(word, names())
}

func (r *reporter) sortDiagnostics() syntax.ErrorList {
	slices.SortStableFunc(r.diagnostics, func(a, b *syntax.Error) int { return r.base.CompareSpans(a.Span, b.Span) })
	return r.diagnostics
}

// resolveFact returns the fact called name in frame. If there is none, it reports an error at span
// and returns nil.
func (r *reporter) resolveFact(frame *kb.Frame, name string, span syntax.Span) *kb.Fact {
	fact := frame.LookupFact(name)
	if fact == nil {
		r.errorf(span, "unknown fact %q%s", name, r.suggestName(name, frame.ListFactNames))
	}
	return fact
}
