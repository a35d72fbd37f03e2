package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A sample is a data file that a question offers in place of the user's own: one named by
// a fact that has both "ask" and "from". Other facts and models may read the same file.

// findSamples returns, for each fact among dependencies that was read from a sample, the
// first record's instance of it.
func findSamples(sess *Session, dependencies *dependencySet) (samples []infer.Ref) {
	for _, fact := range sess.Base.Facts {
		baseFact := fact.GetPrimary()
		if !sess.files.IsSample(fact.GetInputTable()) || !dependencies.contains(baseFact) {
			continue
		}
		for ref := range sess.Eval.Instances(baseFact) {
			if ref.WasRead() && (ref.Trace().Source == infer.FromJob || holdsSampleRecords(ref)) {
				samples = append(samples, ref)
				break
			}
		}
	}
	return samples
}

// maxComparedRecords is how many records of an answer are compared with a sample.
const maxComparedRecords = 20

// holdsSampleRecords reports whether the answer to list still holds records of its sample.
// Answering a field of one record copies the whole sample into the answer.
func holdsSampleRecords(list infer.Ref) bool {
	if list.Fact.RecordFrame() == nil || !list.Answer().IsList() || list.Result() == nil {
		return false
	}
	records, sampleRecords := list.Answer().Items(), list.Result().Value.Items()
	if list.Fact.Type.Kind == value.Record {
		return hasSameCells(list.Answer(), list.Result().Value)
	}
	return slices.ContainsFunc(records[:min(len(records), maxComparedRecords)], func(record value.Value) bool {
		return slices.ContainsFunc(sampleRecords, func(sampleRecord value.Value) bool { return hasSameCells(record, sampleRecord) })
	})
}

// isUneditedSample reports whether the answer to list is the copy of its sample that accepting the
// default of a record's field makes, with no other edit.
func isUneditedSample(list infer.Ref) bool {
	if list.Fact.GetDataSource() == nil || !list.Answer().IsList() {
		return false
	}
	_, isFromFile := list.FindAnswerSource()
	return isFromFile && list.Result() != nil && !isUserFile(list.Result()) && isSameExceptDefaults(list.Answer(), list.Result().Value)
}

// isSameExceptDefaults reports whether answer is sample, apart from defaults that it accepts for missing cells.
func isSameExceptDefaults(answer, sample value.Value) bool {
	switch {
	case !answer.IsConcrete() || !sample.IsConcrete():
		return answer == sample || answer == value.AcceptedDefault && !sample.IsConcrete()
	case !answer.IsList() || !sample.IsList():
		return value.Equal(answer, sample)
	}
	for index := range max(len(answer.Items()), len(sample.Items())) {
		if !isSameExceptDefaults(getItem(answer.Items(), index), getItem(sample.Items(), index)) {
			return false
		}
	}
	return true
}

// hasSameCells reports whether record has every value that sampleRecord has.
func hasSameCells(record, sampleRecord value.Value) bool {
	hasValue := false
	for slot, cell := range sampleRecord.Items() {
		if cell.IsConcrete() && !value.Equal(cell, getItem(record.Items(), slot)) {
			return false
		}
		hasValue = hasValue || cell.IsConcrete()
	}
	return hasValue
}

// AllowsSampleData implements infer.JobResolver. Once the user has given a file, a sample is used
// only if they choose it, so that their data is never silently mixed with a sample.
func (r *jobResolver) AllowsSampleData(spec kb.Job) bool {
	reader, readsTable := spec.(kb.TableJob)
	if !readsTable || r.files.IsReplaced(reader.GetDataSource()) {
		return true
	}
	return len(r.files.Replacements()) == 0 && !r.hasUserFile
}
