package simulate

import (
	"maps"
	"slices"
	"strings"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/distribution"
	"idss/kb/infer"
)

// The default and the greatest number of trials.
const (
	DefaultTrialCount = 10_000
	MaxTrialCount     = 10_000_000
)

// Settings are the choices that a user makes for a simulation. A copy is independent of the original.
type Settings struct {
	TrialCount int
	Seed       uint64
	// distributions replaces those of the base, by path. A nil entry keeps the answer fixed.
	distributions map[string]*kb.Distribution
}

// NewSettings returns the default settings.
func NewSettings() Settings { return Settings{TrialCount: DefaultTrialCount, Seed: 1} }

// SetDistribution gives the question of sess at path the distribution in text. If text is empty or
// "none", the answer is fixed instead.
func (s *Settings) SetDistribution(sess *session.Session, path, text string) error {
	ref, validationErr := sess.FindFact(path)
	if validationErr != nil {
		return validationErr
	}
	if slices.Contains([]string{"", "none", "无"}, strings.ToLower(strings.TrimSpace(text))) {
		s.storeDistribution(nil, ref)
		return nil
	}
	if !ref.Override().IsZero() {
		return &InputError{Path: ref.Path(), Cause: errOverridden}
	}
	variant, _ := ref.SelectVariant()
	parsed, err := distribution.Parse(sess.Eval.BindFactUnit(variant), text)
	if err != nil {
		return &InputError{Path: ref.Path(), Cause: err}
	}
	s.storeDistribution(parsed, ref)
	return nil
}

// PreferGivenAnswer fixes the answer of sess at path, and those in its records, which the user has given
// for this simulation and so expects to be used. A distribution that refers to its answer still applies.
func (s *Settings) PreferGivenAnswer(sess *session.Session, path string) {
	given, validationErr := sess.FindFact(path)
	if validationErr != nil {
		return
	}
	refs := slices.DeleteFunc(s.listCandidates(sess), func(ref infer.Ref) bool {
		distribution := s.getDistribution(ref)
		return !isWithin(ref, given) || !ref.Answer().IsConcrete() || distribution == nil ||
			slices.Contains(kb.TransitiveDependencies(distribution.Parameters, nil), ref.Fact)
	})
	s.storeDistribution(nil, refs...)
}

// isWithin reports whether ref is container, or a field of its records at any depth.
func isWithin(ref, container infer.Ref) bool {
	for ref != container && ref.Record.Owner != nil {
		ref = infer.Ref{Record: ref.Record.Owner, Fact: ref.Record.OwnerFact}
	}
	return ref == container
}

func (s *Settings) storeDistribution(distribution *kb.Distribution, refs ...infer.Ref) {
	distributions := map[string]*kb.Distribution{}
	maps.Copy(distributions, s.distributions)
	for _, ref := range refs {
		distributions[ref.Path()] = distribution
	}
	s.distributions = distributions
}

// listDistributions returns the distributions that may apply to ref: one for each variant that has one.
func (s Settings) listDistributions(ref infer.Ref) (distributions []*kb.Distribution) {
	if _, isReplaced := s.distributions[ref.Path()]; isReplaced || !ref.Override().IsZero() {
		distributions = append(distributions, s.getDistribution(ref))
	} else {
		for _, variant := range kb.WithVariants(ref.Fact) {
			distributions = append(distributions, variant.Distribution)
		}
	}
	return slices.DeleteFunc(distributions, func(distribution *kb.Distribution) bool { return distribution == nil })
}

// getDistribution returns the distribution that applies to ref under its current answers, or nil if
// its answer is fixed.
func (s Settings) getDistribution(ref infer.Ref) *kb.Distribution {
	if !ref.Override().IsZero() {
		return nil
	}
	if distribution, isReplaced := s.distributions[ref.Path()]; isReplaced {
		return distribution
	}
	variant, _ := ref.SelectVariant()
	return variant.Distribution
}

// listCandidates returns the questions of sess that have a distribution in s, or that have one in
// the base and can affect a goal. s may have fixed their answers.
func (s Settings) listCandidates(sess *session.Session) []infer.Ref {
	var facts []*kb.Fact
	for path := range s.distributions {
		if ref, validationErr := sess.FindFact(path); validationErr == nil && !slices.Contains(facts, ref.Fact) {
			facts = append(facts, ref.Fact)
		}
	}
	for _, fact := range s.listGoalDependencies(sess) {
		if hasDistribution(fact) {
			facts = append(facts, fact)
		}
	}
	return slices.DeleteFunc(session.ListQuestionsOf(sess, facts), func(ref infer.Ref) bool {
		return !hasDistribution(ref.Fact) && s.distributions[ref.Path()] == nil
	})
}

// hasDistribution reports whether the base gives fact or one of its variants a distribution.
func hasDistribution(fact *kb.Fact) bool { return fact.ListDistributionFormulas() != nil }

// listGoalDependencies returns the facts that the goals of sess depend on, directly or through a job or
// the parameters of a distribution.
func (s Settings) listGoalDependencies(sess *session.Session) []*kb.Fact {
	facts := kb.ListDependencies(sess.Goals)
	isListed := map[*kb.Fact]bool{}
	for _, fact := range facts {
		isListed[fact] = true
	}
	addFacts := func(dependencies []*kb.Fact) {
		for _, fact := range dependencies {
			if !isListed[fact] {
				isListed[fact] = true
				facts = append(facts, fact)
			}
		}
	}
	for _, distribution := range s.distributions {
		if distribution != nil {
			addFacts(kb.TransitiveDependencies(distribution.Parameters, nil))
		}
	}
	for i := 0; i < len(facts); i++ {
		addFacts(kb.TransitiveDependencies(slices.Concat(facts[i].ListJobFormulas(), facts[i].ListDistributionFormulas()), nil))
	}
	return facts
}
