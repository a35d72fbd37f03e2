package kb

import (
	"slices"

	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Rule is one conclusion of a declared rule or of a table row.
type Rule struct {
	Name      string              // of the rule or the table
	Title     value.LocalizedText // of the table
	RowNumber int                 // from 1, or 0 if the rule is not in a table
	Span      syntax.Span
	If        *formula.Node // nil if the rule is unconditional
	Then      *formula.Node
	Because   Text
	// ReasonCode identifies the rule's reason in letters and exports, and Reference cites the source
	// of the rule, such as a section of a policy manual. Either may be "".
	ReasonCode, Reference string
	// Effective is the condition on Base.AsOf under which the rule is in force, or nil if it always is.
	// Its conjuncts are also the first conjuncts of If.
	Effective *formula.Node
	// Strength is set if the concluded fact is uncertain. Then is then the rule's contribution to
	// the belief.
	Strength *RuleStrength
}

// HasSameConstant reports whether r and other conclude the same constant.
func (r *Rule) HasSameConstant(other *Rule) bool {
	return r.Then.IsConcrete() && other.Then.IsConcrete() && value.Equal(r.Then.Value, other.Then.Value)
}

// HasReasonCodes reports whether a rule of the fact, or of one of its variants, has a reason code.
func (f *Fact) HasReasonCodes() bool {
	hasCode := func(rule *Rule) bool { return rule.ReasonCode != "" }
	return slices.ContainsFunc(WithVariants(f), func(variant *Fact) bool { return slices.ContainsFunc(variant.Rules, hasCode) })
}

// HitPolicy specifies how the conclusions of a fact's matching rules are combined.
type HitPolicy uint8

// The hit policies. Those up to HitCollect are in the order of HitPolicyNames.
const (
	HitFirst HitPolicy = iota
	HitUnique
	HitMin
	HitMax
	HitSum
	HitCollect
	HitCertaintyFactors // combines certainty factors
	HitOdds             // multiplies the prior odds by likelihood ratios
)

// HitPolicyNames holds the values of the key "combine", indexed by HitPolicy.
var HitPolicyNames = []string{"first", "unique", "min", "max", "sum", "all"}

// RuleStrength holds the weight of a rule that concludes an uncertain fact: a certainty factor
// (CF), or the likelihood ratios of sufficiency (LS) and necessity (LN).
type RuleStrength struct {
	// Evidence is the rule's declared condition, and Degree is the degree of belief in it.
	Evidence, Degree *formula.Node
	CF, LS, LN       value.Value
	Conclusion       value.Value
	// FactorIndex is the index of the certainty factor to which the rule contributes.
	FactorIndex int
}
