package check

import (
	"slices"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/infer"
	"idss/kb/value"
)

// replayAnswers evaluates answers from scratch, and returns fact in the last record of its frame.
func (p *prover) replayAnswers(fact *kb.Fact, answers []value.Value) infer.Ref {
	eval := p.newEval()
	eval.Reset(answers, nil)
	return findLastRecord(eval.Root, fact.Frame).Ref(fact)
}

// verifyWitness reports whether answers are valid and satisfy condition by themselves. They do not
// if the search also assumed a job's result.
func (p *prover) verifyWitness(answers []value.Value, probe infer.RuleProbe, condition predicate) bool {
	probe.Ref = p.replayAnswers(probe.Variant, answers)
	eval := probe.Record.Eval()
	return p.parsedAnswers.hasValidAnswers(eval.Root) && eval.Settle(func() value.Value { return condition(&probe) }).IsTrue()
}

// HasValidAnswers reports whether each answer in record survives formatting and parsing, and is
// within the bounds that other answers set.
func HasValidAnswers(record *infer.Record) bool { return answerCache{}.hasValidAnswers(record) }

// An answerCache maps the text of an answer to its value, or to the zero Value if it is invalid.
type answerCache map[answerKey]value.Value

type answerKey struct {
	fact *kb.Fact
	text string
}

func (cache answerCache) hasValidAnswers(record *infer.Record) bool {
	for _, fact := range record.Frame.Questions {
		ref := record.Ref(fact)
		if ref.ValidateAnswer() != nil {
			return false
		}
		if fact.RecordFrame() == nil {
			if ref.Answer().IsConcrete() && !cache.survivesRoundTrip(fact, ref.Answer()) {
				return false
			}
		} else if slices.ContainsFunc(ref.Records(), func(child *infer.Record) bool { return !cache.hasValidAnswers(child) }) {
			return false
		}
	}
	return true
}

// survivesRoundTrip reports whether v, an answer to fact, is unchanged by formatting and parsing.
func (cache answerCache) survivesRoundTrip(fact *kb.Fact, v value.Value) bool {
	key := answerKey{fact, fact.FormatInput(v)}
	parsed, isCached := cache[key]
	if !isCached {
		if typed, validationErr := answer.Parse(fact, key.text, false); validationErr == nil {
			parsed = typed
		}
		cache[key] = parsed
	}
	return parsed.IsConcrete() && value.Equal(parsed, v)
}
