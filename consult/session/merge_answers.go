package session

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

// MergeAnswers adds the answers in table, a JSON or TOML table, to the existing answers. A key is the
// name of a question, or a path such as loans[2].balance. A record is merged field by field, and a
// list is replaced. A list that is being entered stays open unless it is replaced.
// After an error, or once the context of sess.Eval is done, some answers may be missing.
func (sess *Session) MergeAnswers(table *syntax.Node) *kb.ValidationError {
	if table.Kind != syntax.Table {
		return &kb.ValidationError{Reason: kb.ErrNotRecord, Text: table.Text, Span: table.Span}
	}
	independent, dependentEntries := *table, []*syntax.Node(nil)
	independent.Items = nil
	for _, entry := range table.Items {
		if sess.IsFieldPath(entry.Key) || sess.HasUnitFromFile(entry.Key) { // decoding it needs the other answers
			dependentEntries = append(dependentEntries, entry)
		} else {
			independent.Items = append(independent.Items, entry)
		}
	}
	parsed, validationErr := answer.DecodeRecord(sess.Base.Root, &independent)
	if validationErr != nil {
		return validationErr
	}
	var replacedPaths []string
	for slot, given := range parsed.Items() {
		fact := sess.Base.Root.Facts[slot]
		if validationErr := sess.checkLocks(fact, given); validationErr != nil {
			return validationErr
		}
		if !given.IsZero() {
			sess.sources = withoutSources(sess.sources, fact.Name)
			replacedPaths = append(replacedPaths, listReplacedPaths(fact.Name, fact, given)...)
		}
	}
	sess.restoreMerged(mergeFields(sess.Base.Root, sess.answers, parsed.Items()), sess.openLists, replacedPaths)
	for _, entry := range dependentEntries {
		validationErr = sess.mergeEntry(entry, len(dependentEntries))
		if validationErr != nil || sess.Eval.Context().Err() != nil {
			break
		}
	}
	return validationErr
}

// MergeAndValidateAnswers is like MergeAnswers, but also returns an error if an answer then violates a
// bound that another answer sets.
func (sess *Session) MergeAndValidateAnswers(table *syntax.Node) *kb.ValidationError {
	if validationErr := sess.MergeAnswers(table); validationErr != nil {
		return validationErr
	}
	if staleErrors := sess.ListStaleErrors(); len(staleErrors) > 0 {
		return staleErrors[0]
	}
	return nil
}

// IsFieldPath reports whether key has the form of the path of a record's field, and names no root fact.
func (sess *Session) IsFieldPath(key string) bool {
	return strings.ContainsAny(key, ".[") && sess.Base.Root.MatchFact(key) == nil
}

// mergeEntry stores the answer in entry, whose key is a path. It appends at most maxNewRecords to each
// list along that path.
func (sess *Session) mergeEntry(entry *syntax.Node, maxNewRecords int) *kb.ValidationError {
	openLists := slices.Clone(sess.openLists) // extending a list closes it
	ExtendRecordLists(sess, entry.Key, maxNewRecords)
	ref, validationErr := sess.findQuestion(entry.Key)
	if validationErr != nil {
		validationErr.Path = entry.Key
		validationErr.Span = entry.KeySpan
		return validationErr
	}
	given, validationErr := answer.Decode(sess.Eval.BindFactUnit(ref.Fact), entry)
	if validationErr != nil {
		validationErr.Path = ref.Path() + strings.TrimPrefix(validationErr.Path, ref.Fact.Name)
		return validationErr
	}
	if validationErr := sess.checkLocks(ref.Fact, given); validationErr != nil {
		return validationErr
	}
	merged := mergeAnswer(ref.Fact, getAnswer(sess.answers, ref), given)
	sess.sources = withEditedAnswer(sess.Eval.AnswerSources, ref, merged)
	sess.restoreMerged(withAnswer(sess.answers, ref, merged), openLists, listReplacedPaths(ref.Path(), ref.Fact, given))
	return nil
}

// restoreMerged replaces the answers. Each of openLists stays open, unless it is at or below one of replacedPaths.
func (sess *Session) restoreMerged(answers []value.Value, openLists, replacedPaths []string) {
	sess.Restore(answers, sess.overrides)
	for _, list := range openLists {
		if !slices.ContainsFunc(replacedPaths, func(path string) bool { return isSubpath(list, path) }) {
			sess.openLists = append(sess.openLists, list)
		}
	}
}

// listReplacedPaths returns the paths whose answers are replaced when given is merged into fact, which is at path.
func listReplacedPaths(path string, fact *kb.Fact, given value.Value) (paths []string) {
	if given.IsZero() {
		return nil
	}
	if fact.Type.Kind != value.Record || !given.IsList() {
		return []string{path}
	}
	for slot, field := range given.Items() {
		fieldFact := fact.RecordFrame().Facts[slot]
		paths = append(paths, listReplacedPaths(path+"."+fieldFact.Name, fieldFact, field)...)
	}
	return paths
}

var errLockedSetting = catalog.NewError(catalog.AnswerToFixedSetting)

// checkLocks returns an error if sess.EnforcesLocks is set, and given answers a fixed setting: either
// fact itself, or a field of its records.
func (sess *Session) checkLocks(fact *kb.Fact, given value.Value) *kb.ValidationError {
	switch {
	case !sess.EnforcesLocks || given.IsZero():
		return nil
	case fact.IsLocked():
		return &kb.ValidationError{Reason: errLockedSetting, Path: fact.Name, Fact: fact}
	case fact.RecordFrame() == nil || !given.IsList():
		return nil
	}
	records := given.Items()
	if fact.Type.Kind == value.Record {
		records = []value.Value{given}
	}
	for _, record := range records {
		for slot, field := range record.Items() {
			if validationErr := sess.checkLocks(fact.RecordFrame().Facts[slot], field); validationErr != nil {
				validationErr.Path = fact.Name + "." + validationErr.Path
				return validationErr
			}
		}
	}
	return nil
}

// mergeAnswer returns the answer to fact after given is merged into previous. Either may be zero.
func mergeAnswer(fact *kb.Fact, previous, given value.Value) value.Value {
	switch {
	case given.IsZero():
		return previous
	case fact.Type.Kind == value.Record && previous.IsList() && given.IsList():
		return value.NewRawList(mergeFields(fact.RecordFrame(), previous.Items(), given.Items()))
	}
	return given
}

// mergeFields applies mergeAnswer to each slot of frame. given has an item for every slot.
func mergeFields(frame *kb.Frame, previous, given []value.Value) []value.Value {
	merged := slices.Clone(given)
	for slot, previousAnswer := range previous {
		merged[slot] = mergeAnswer(frame.Facts[slot], previousAnswer, given[slot])
	}
	return merged
}
