package validate

import (
	"slices"
	"strings"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

const probabilityName = "probability"

// SelectScore makes the fact called name the only goal of sess. If name is "", it selects the goal
// that is a probability, or else the first numeric one, or else the first choice or Boolean.
func SelectScore(sess *session.Session, name string) error {
	if name == "" {
		fact := findDefaultScore(sess.Goals)
		if fact == nil {
			return catalog.NewError(catalog.ValidateNoScore)
		}
		name = fact.Name
	}
	if validationErr := sess.SetGoals([]string{name}); validationErr != nil {
		return validationErr
	}
	if fact := sess.Goals[0]; !isOrdered(fact) {
		return catalog.NewError(catalog.ValidateUnorderedScore.Fill(fact.Name))
	}
	return nil
}

func findDefaultScore(goals []*kb.Fact) *kb.Fact {
	for _, isSuitable := range []func(*kb.Fact) bool{isNamedProbability, hasClassAlias, isNumeric, isOrdered} {
		if index := slices.IndexFunc(goals, isSuitable); index >= 0 {
			return goals[index]
		}
	}
	return nil
}

func isNumeric(fact *kb.Fact) bool { return fact.Type.Kind == value.Number }

func isOrdered(fact *kb.Fact) bool {
	return isNumeric(fact) || fact.Type.Kind == value.Choice || fact.Type.Kind == value.Boolean
}

func isNamedProbability(fact *kb.Fact) bool { return isNumeric(fact) && fact.Name == probabilityName }

func hasClassAlias(fact *kb.Fact) bool { return getPredictedClass(fact) != "" }

// isProbability reports whether fact declares a probability, by its name, by an alias or by being
// uncertain.
func isProbability(fact *kb.Fact) bool {
	return isNamedProbability(fact) || hasClassAlias(fact) || isNumeric(fact) && fact.HypothesisType != nil
}

// getPredictedClass returns the class whose probability fact is, or "" if it declares none.
func getPredictedClass(fact *kb.Fact) string {
	for _, alias := range fact.Aliases {
		if class, hasPrefix := strings.CutPrefix(alias, kb.ClassAliasPrefix); hasPrefix && isNumeric(fact) {
			return class
		}
	}
	return ""
}

// findPredictedClass returns the class whose probability score is, or else that of the base's first
// fact that declares one, or "".
func findPredictedClass(base *kb.Base, score *kb.Fact) string {
	if hasClassAlias(score) {
		return getPredictedClass(score)
	}
	if index := slices.IndexFunc(base.Root.Facts, hasClassAlias); index >= 0 {
		return getPredictedClass(base.Root.Facts[index])
	}
	return ""
}
