package load

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/syntax"
)

// hitPoliciesByLetter maps DMN's abbreviation of each hit policy to the policies that can have its
// meaning. Priority is the order of the choices, from either end.
var hitPoliciesByLetter = map[string][]kb.HitPolicy{
	"U": {kb.HitUnique, kb.HitFirst}, "A": {kb.HitUnique, kb.HitFirst}, "F": {kb.HitFirst}, "P": {kb.HitMin, kb.HitMax},
	"C": {kb.HitCollect}, "R": {kb.HitCollect}, "C+": {kb.HitSum}, "C<": {kb.HitMin}, "C>": {kb.HitMax}, "C#": nil, "O": nil,
}

// isHitPolicyColumn reports whether the first column of layout has a hit policy's letter above rule
// numbers.
func isHitPolicyColumn(layout tableLayout) bool {
	letter := layout.header.cells[0].Text
	_, isLetter := hitPoliciesByLetter[letter]
	isNotNumber := func(row tableRow) bool {
		return row.cells[0].Text != letter && strings.Trim(row.cells[0].Text, "0123456789.") != ""
	}
	return isLetter && !slices.ContainsFunc(layout.rows, isNotNumber)
}

// checkHitPolicy reports each fact in then whose "combine" contradicts the hit policy in letter.
func (r ruleParser) checkHitPolicy(letter *syntax.Node, then []*syntax.Node) {
	policies := hitPoliciesByLetter[letter.Text]
	if policies == nil {
		r.errorf(letter.Span, `the hit policy %q is not supported; write "#" here, and set "combine" on the concluded fact`, letter.Text)
		return
	}
	for _, name := range then {
		fact := r.builder.frame.LookupFact(name.Text)
		if fact != nil && fact.HypothesisType == nil && !slices.Contains(policies, fact.HitPolicy) {
			r.errorf(letter.Span, "the hit policy %q needs combine = %q on %q", letter.Text, kb.HitPolicyNames[policies[0]], fact.Name)
		}
	}
}
