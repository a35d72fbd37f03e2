package cases

import (
	"bytes"
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"idss/consult/valuecodec"
	"idss/kb/value"
)

// An editContext holds what the log records of an edit, beyond the difference between two documents.
type editContext struct {
	user, reason string
	// mergedEdits is zero unless several edits are saved as one. reason is then "".
	mergedEdits mergedEdits
	// isSetting holds the names of the base's settings.
	isSetting map[string]bool
	// overrides holds the forced facts and the changed settings after the edit, by path.
	overrides map[string]value.Value
	// runPaths holds the paths of the results that come from a run, rather than from a file.
	runPaths []string
	// factsBySample names a fact that reads each replaced sample file.
	factsBySample map[string]string
}

// A documentDiff lists the differences between two documents of a case as log entries.
type documentDiff struct {
	editContext
	before, after document
	tx            *sql.Tx
	// contents holds the contents of after, by hash. Those of before are in the store.
	contents map[string][]byte
}

// listEntries returns the changes of the base, the files, the answers, the overrides and the results.
func (d documentDiff) listEntries() ([]Entry, error) {
	answerChanges, err := d.listAnswerChanges()
	return slices.Concat(d.listMerge(), d.listBaseChange(), d.listFileChanges(), answerChanges, d.listEndedLists(), d.listOverrideChanges(), d.listRuns(), d.listResultChanges()), err
}

func (d documentDiff) listMerge() []Entry {
	if d.mergedEdits.count == 0 {
		return nil
	}
	return []Entry{{Action: ActionMerge, New: encodeJSON(d.mergedEdits.count), Reason: strings.Join(d.mergedEdits.reasons, "; ")}}
}

func (d documentDiff) listBaseChange() []Entry {
	if d.before.Files == nil || maps.Equal(d.before.Files, d.after.Files) {
		return nil
	}
	return []Entry{{Action: ActionChangeBase, Old: encodeJSON(fingerprintFiles(d.before.Files)), New: encodeJSON(fingerprintFiles(d.after.Files))}}
}

func (d documentDiff) listFileChanges() (entries []Entry) {
	for _, sample := range listKeyUnion(d.before.UserFiles, d.after.UserFiles) {
		before, after := d.before.UserFiles[sample], d.after.UserFiles[sample]
		if before.Name == after.Name && before.Content == after.Content {
			continue
		}
		entry := Entry{Action: ActionFile, Fact: sample, Old: before.encodeForLog(), New: after.encodeForLog()}
		if factName, isRead := d.factsBySample[sample]; isRead {
			entry.Fact = factName
		}
		entries = append(entries, entry)
	}
	return entries
}

func (file userFile) encodeForLog() json.RawMessage {
	if file.Content == "" {
		return nil
	}
	return encodeJSON(fmt.Sprintf("%s (%s)", file.Name, formatContentID(file.Content)))
}

// maxEntriesPerAnswer is the most entries that one edit of a list has. A larger edit has one entry
// for the whole list.
const maxEntriesPerAnswer = 200

func (d documentDiff) listAnswerChanges() (entries []Entry, err error) {
	for _, name := range listKeyUnion(d.before.Answers, d.after.Answers) {
		before, after := d.before.Answers[name], d.after.Answers[name]
		if isSameValue(before, after) {
			continue
		}
		changes := []valueChange{{name, before, after}}
		isFirstLongList := before.Kind == "" && after.Kind == valuecodec.KindContentRef // has too many items to list
		if !isFirstLongList {
			oldList, oldErr := d.resolveList(before)
			newList, newErr := d.resolveList(after)
			if err := errors.Join(oldErr, newErr); err != nil {
				return nil, err
			}
			itemChanges := diffValues(name, oldList, newList)
			if len(itemChanges) <= maxEntriesPerAnswer {
				changes = itemChanges
			}
		}
		for _, change := range changes {
			_, isOverride := d.overrides[change.path]
			entries = append(entries, d.buildEntry(change, isOverride || d.isSetting[name] && change.after.Kind == ""))
		}
	}
	return entries, nil
}

// maxComparedListBytes is the size of the largest stored list that is compared item by item.
const maxComparedListBytes = 4 << 20

// resolveList returns the list that answer refers to. It returns answer itself if that is not a content
// reference, or if the list is too large or no longer stored.
func (d documentDiff) resolveList(answer valuecodec.Value) (valuecodec.Value, error) {
	if answer.Kind != valuecodec.KindContentRef {
		return answer, nil
	}
	content := d.contents[answer.Text]
	if content == nil {
		err := d.tx.QueryRow("select bytes from contents where hash = ? and length(bytes) <= ?", answer.Text, maxComparedListBytes).Scan(&content)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return answer, err
		}
	}
	var list valuecodec.Value
	isDecoded := len(content) <= maxComparedListBytes && json.Unmarshal(content, &list) == nil
	if !isDecoded {
		return answer, nil
	}
	return list, nil
}

// listEndedLists returns an entry for each list that was open, and is now neither open nor removed.
func (d documentDiff) listEndedLists() (entries []Entry) {
	for _, path := range d.before.Filling {
		rootName := path[:strings.IndexAny(path+".", ".[")]
		if !slices.Contains(d.after.Filling, path) && d.after.Answers[rootName].Kind != "" {
			entries = append(entries, Entry{Action: ActionEndList, Fact: path})
		}
	}
	return entries
}

func (d documentDiff) listOverrideChanges() (entries []Entry) {
	for _, name := range listKeyUnion(d.before.Overrides, d.after.Overrides) {
		change := valueChange{name, d.before.Overrides[name], d.after.Overrides[name]}
		if !isSameValue(change.before, change.after) {
			entries = append(entries, d.buildEntry(change, true))
		}
	}
	return entries
}

// buildEntry returns the entry of a changed answer or override. A first answer has no reason.
func (d documentDiff) buildEntry(change valueChange, isOverride bool) Entry {
	entry := Entry{Action: ActionChange, Fact: change.path, Old: encodeForLog(change.before), New: encodeForLog(change.after), Reason: cmp.Or(d.reason, d.mergedEdits.reasonsByOverride[change.path])}
	switch {
	case entry.New == nil && isOverride:
		entry.Action = ActionRemoveOverride
	case entry.New == nil:
		entry.Action = ActionRemove
	case isOverride:
		entry.Action = ActionOverride
		if entry.Old == nil {
			entry.Old = d.after.Conclusion.getValueWithoutOverrides(change.path)
		}
	case entry.Old == nil:
		entry.Action = ActionAnswer
		entry.Reason = ""
	}
	return entry
}

// getValueWithoutOverrides returns the value that the base gives the overridden fact at path, or
// nil if c doesn't record one.
func (c Conclusion) getValueWithoutOverrides(path string) json.RawMessage {
	var values map[string]json.RawMessage
	_ = json.Unmarshal(c.Assumptions["without_overrides"], &values) // absent if c uses no override
	return abbreviateResult(values[path])
}

func (d documentDiff) listRuns() (entries []Entry) {
	for _, result := range d.after.Results {
		if slices.Contains(d.runPaths, result.Path) && !slices.Contains(d.before.Results, result) {
			entries = append(entries, Entry{Action: ActionRun, Fact: result.Path, New: encodeJSON(formatContentID(result.Content))})
		}
	}
	return entries
}

func (d documentDiff) listResultChanges() (entries []Entry) {
	previousValues := map[string]json.RawMessage{}
	for _, goal := range d.before.Conclusion.Goals {
		previousValues[goal.Name] = goal.Value
	}
	for _, goal := range d.after.Conclusion.Goals {
		entry := Entry{Action: ActionResult, Fact: goal.Name, Old: abbreviateResult(previousValues[goal.Name]), New: abbreviateResult(goal.Value)}
		if !bytes.Equal(entry.Old, entry.New) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// listKeyUnion returns the keys of a and b, sorted and without duplicates.
func listKeyUnion[Map ~map[string]Value, Value any](a, b Map) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
