package session

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"idss/kb/infer"
	"idss/kb/value"
)

// A session records which answers were read from files, so that explanations can cite their rows.
// Like the answers, the sources are copy-on-write. A function that takes an infer.Ref must be called
// before the answers change.

// withSource returns a copy of sources in which path has source.
func withSource(sources infer.AnswerSources, path string, source infer.AnswerSource) infer.AnswerSources {
	result := infer.AnswerSources{}
	maps.Copy(result, sources)
	result[path] = source
	return result
}

// withoutSources returns a copy of sources without path and its descendants.
func withoutSources(sources infer.AnswerSources, path string) infer.AnswerSources {
	result := maps.Clone(sources)
	maps.DeleteFunc(result, func(other string, _ infer.AnswerSource) bool { return isSubpath(other, path) })
	return result
}

// CopySources returns a copy of sources with the entries that other has for path and its descendants.
func CopySources(sources, other infer.AnswerSources, path string) infer.AnswerSources {
	result := infer.AnswerSources{}
	maps.Copy(result, withoutSources(sources, path))
	for otherPath, source := range other {
		if isSubpath(otherPath, path) {
			result[otherPath] = source
		}
	}
	return result
}

// withContainerSources returns sources with the source of each fact that holds record or one of its
// owners. Editing a job's records copies them into an answer, which must keep the job's rows.
func withContainerSources(sources infer.AnswerSources, record *infer.Record) infer.AnswerSources {
	for ; record.Owner != nil; record = record.Owner {
		container := record.Owner.Ref(record.OwnerFact)
		if source, ok := container.FindAnswerSource(); ok && !container.Answer().IsList() {
			sources = withSource(sources, container.Path(), source)
		}
	}
	return sources
}

// withEditedAnswer returns sources after the user has answered ref with answer. An answer that is
// only confirmed keeps its source.
func withEditedAnswer(sources infer.AnswerSources, ref infer.Ref, answer value.Value) infer.AnswerSources {
	sources = withContainerSources(sources, ref.Record)
	if len(sources) == 0 || value.Equal(ref.Answer(), answer) {
		return sources
	}
	return withEditMark(withoutSources(sources, ref.Path()), ref)
}

// withEditMark returns sources with ref marked as entered by the user, if its record was read from
// a file.
func withEditMark(sources infer.AnswerSources, ref infer.Ref) infer.AnswerSources {
	if ref.Record.Locate().File == "" {
		return sources
	}
	return withSource(sources, ref.Path(), infer.AnswerSource{})
}

// withEditedList returns sources for an answer to list that has recordCount records, and keeps the
// current ones.
func withEditedList(sources infer.AnswerSources, list infer.Ref, recordCount int) infer.AnswerSources {
	sources = withContainerSources(sources, list.Record)
	if source, ok := list.FindAnswerSource(); ok {
		return withSource(sources, list.Path(), source)
	}
	if recordCount == len(list.Answer().Items()) && list.Answer().IsList() {
		return sources
	}
	return withEditMark(sources, list) // the list no longer equals the cell that it was read from
}

// withoutRecordSources returns a copy of sources after the record at the 1-based position is removed
// from the list at listPath.
func withoutRecordSources(sources infer.AnswerSources, listPath string, position int) infer.AnswerSources {
	result := infer.AnswerSources{}
	for path, source := range sources {
		if path == listPath && position <= len(source.Rows) {
			source.Rows = slices.Delete(slices.Clone(source.Rows), position-1, position)
		}
		suffix, isInList := strings.CutPrefix(path, listPath+"[")
		indexText, fieldPath, _ := strings.Cut(suffix, "]")
		index, _ := strconv.Atoi(indexText)
		switch {
		case !isInList || index < position:
			result[path] = source
		case index > position:
			result[fmt.Sprintf("%s[%d]%s", listPath, index-1, fieldPath)] = source
		}
	}
	return result
}

// dropOrphanedSources removes the sources of the answers that the session does not have, as after
// a migration to another version of its base.
func (sess *Session) dropOrphanedSources() {
	sources := maps.Clone(sess.sources)
	maps.DeleteFunc(sources, func(path string, source infer.AnswerSource) bool {
		ref, notFound := sess.FindFact(path)
		return notFound != nil || source.File != "" && !getAnswer(sess.answers, ref).IsList()
	})
	if len(sources) < len(sess.sources) {
		sess.sources = sources
		sess.reevaluate()
	}
}

// mergeSources returns the sources of the scenario, in which an answer that was changed and then
// changed back has its source in Original again.
func (s *Scenario) mergeSources() infer.AnswerSources {
	merged := s.sources
	for _, path := range slices.Concat(slices.Collect(maps.Keys(s.sources)), slices.Collect(maps.Keys(s.Original.sources))) {
		ref, notFound := s.FindFact(path)
		originalRef, originalNotFound := s.Original.FindFact(path)
		if notFound == nil && originalNotFound == nil && ref.Fact.RecordFrame() == nil && value.Equal(ref.Answer(), originalRef.Answer()) {
			merged = CopySources(merged, s.Original.sources, path)
		}
	}
	return merged
}
