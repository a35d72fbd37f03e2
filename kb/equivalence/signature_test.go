package equivalence_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// fieldRoles classifies every field of the types that define a fact. A compared field is written in a
// signature, or checked in questions.go, outputs.go or remapping.go. A derived field is a function of
// compared ones. An irrelevant field affects no value of a goal.
var fieldRoles = map[reflect.Type]struct{ compared, derived, irrelevant string }{
	reflect.TypeFor[kb.Fact](): {
		compared: `Name Frame FormatSpec Domain Min Max Length When Formula Rules HitPolicy Else IsInput IsAsked Default Derive
			IfBlank DefaultAnswer PriorBelief Job DecisionVariable ManualProblem Variants VariantCondition`,
		derived: "IsEnumerated KeyField",
		irrelevant: `ID Slot Span IsHidden Label Aliases Ask Help QuestionGroup QuestionOrder Cost IsFixed IsRequired IsMetadata
			HasHeaderUnit Actionable Familiar Distribution`,
	},
	reflect.TypeFor[kb.Rule](): {
		compared:   "If Then ReasonCode Strength",
		derived:    "Effective",
		irrelevant: "Name Title RowNumber Span Because Reference",
	},
	reflect.TypeFor[kb.RuleStrength](): {
		compared: "FactorIndex",
		derived:  "Evidence Degree CF LS LN Conclusion", // lowered into Rule.If and Rule.Then
	},
	reflect.TypeFor[formula.Node](): {
		compared:   "Kind Relation Args Type Name Value Test Fact Local Locals Builtin Function Extension",
		derived:    "Converter size",
		irrelevant: "IsOpenEnd From To Text",
	},
	reflect.TypeFor[formula.Function](): {
		compared:   "Params Body",
		derived:    "Frame Table",
		irrelevant: "Name",
	},
	reflect.TypeFor[value.FormatSpec](): {
		compared:   "Type Unit HypothesisType",
		irrelevant: "UnitSource Decimals HasDecimals UsesFractions",
	},
	reflect.TypeFor[value.Option](): {
		compared:   "Name Label Aliases IsUndecided IsFallback",
		irrelevant: "Severity",
	},
}

// A field that no signature covers would let Compare prove two different versions equivalent.
func TestEveryDefinitionFieldIsClassified(t *testing.T) {
	for structType, roles := range fieldRoles {
		var actual []string
		for field := range structType.Fields() {
			actual = append(actual, field.Name)
		}
		expected := strings.Fields(roles.compared + " " + roles.derived + " " + roles.irrelevant)
		slices.Sort(actual)
		slices.Sort(expected)
		if !slices.Equal(actual, expected) {
			t.Errorf("%v has the fields %v, expected %v; cover a new field in signature.go, and list it in fieldRoles", structType, actual, expected)
		}
	}
}
